# The steps that install, upgrade and uninstall, as a player does.

installer=$root/dist/trackforge-$version-win-amd64-setup.exe
uninstaller=$program/trackforge-uninstall.exe
listing='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\trackforge'
players_path='%USERPROFILE%\Games;'

is_listed() { [ "$(registry "$listing" DisplayVersion)" = "$version" ]; }
is_unlisted() { ! windows reg query "$listing"; }
user_path() { registry 'HKCU\Environment' Path; }

# List the files and the registry's lines that an installer could touch.
inventory() {
    local key
    (cd "$WINEPREFIX/drive_c" && find . -path "./users/$USER/Temp" -prune -o -type f -print | sort)
    for key in 'HKCU\Environment' 'HKCU\Software\Classes' "${listing%\\*}"; do
        windows reg query "$key" /s | grep -E 'REG_|track|race' || true
    done
}

# Wine lets anyone write anywhere, so look at what was written.
require_no_administrator() {
    grep -aq 'requestedExecutionLevel level="asInvoker"' "$installer"
    if diff "$folder/inventory" <(inventory) | grep '^> \./' | grep -v "^> ./users/$USER/"; then
        fail "The installer wrote those files outside the user's folder."
    fi
    windows reg export HKLM "$folder/machine.reg" /y >/dev/null
    if strings -el "$folder/machine.reg" | grep -i trackforge; then
        fail "The installer wrote that to the machine's registry."
    fi
}

step_install() {
    in_czech boot_new_windows
    add_stand_ins
    set_registry 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /d "$players_path"
    set_registry 'HKCU\Software\Classes\.race\OpenWithProgids' /v AnotherGame
    inventory >"$folder/inventory"

    in_czech open_window "$installer"
    answer "^Instalace.*trackforge" install-welcome Return
    eventually test -d "$program/_internal"
    screenshot install-progress
    eventually is_listed
    require_no_administrator
    answer "^Instalace.*trackforge" install-finish Return
    eventually compgen -G "$data/Cache/thumbnails/*.png"
    close_window '^trackforge$' first-start

    require_no_stand_ins "$program"
    grep -q "GNU LESSER GENERAL PUBLIC LICENSE" "$program/THIRD-PARTY-NOTICES.txt"
    for file in "$installer" "$program"/trackforge{,-gui}.exe; do
        strings -el "$file" | grep -A1 -x FileVersion | grep -Fx "$version" >/dev/null
    done
    echo "Installed $(du -sh --si "$program" | cut -f1)."
}

step_upgrade() {
    boot
    # What an older version and its player left behind.
    set_registry "$listing" /v DisplayVersion /d 0.0.1
    touch "$program/_internal/outdated.pyd"
    cp "$documents/ovál.track" "$program/saved here.track"
    local path_before
    path_before=$(user_path)

    echo "The installer waits for a window that is still open."
    open_window "$program/trackforge-gui.exe" gp-flyover
    focus "trackforge$"
    if windows "$installer" /S; then fail "The installer ran over an open window."; fi
    open_window "$installer"
    answer "^trackforge Setup" upgrade-welcome Return
    wait_until_idle
    screenshot upgrade-still-running
    test -f "$program/_internal/outdated.pyd"
    windows taskkill /f /im trackforge-gui.exe >/dev/null
    eventually no_window_named "– trackforge$"
    answer "^trackforge Setup" upgrade-retry alt+r
    eventually is_listed
    answer "^trackforge Setup" upgrade-finish space Return # the space clears "Run trackforge"
    eventually no_window_named "^trackforge Setup"

    test ! -e "$program/_internal/outdated.pyd"
    test "$(user_path)" = "$path_before"
    trackforge check "$program/saved here.track"
}

step_uninstall() {
    boot
    find "$documents" "$data/recovery" "$program/saved here.track" -type f -print0 |
        xargs -0 sha256sum >"$folder/players-files"
    grep -q autosave.json "$folder/players-files"

    in_czech open_window "$uninstaller"
    answer "^Odinstal.*trackforge" uninstall-confirm Return
    eventually is_unlisted
    answer "^Odinstal.*trackforge" uninstall-finish Return
    eventually no_window_named "^Odinstal"

    sha256sum --quiet --check "$folder/players-files"
    local kept='/Documents/|/saved here.track$|/trackforge/(recovery/|races/|trackforge.ini$)'
    inventory | grep -vE "$kept" | diff "$folder/inventory" -

    echo "A path too long for NSIS, and a suffix that another program holds, are left alone."
    local long_path
    long_path=$(printf 'C:\\Games\\%s;' {1..200})
    set_registry 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /d "$long_path"
    set_registry 'HKCU\Software\Classes\.race' /ve /d AnotherGame
    windows "$installer" /S
    test "$(registry 'HKCU\Software\Classes\.race')" = AnotherGame
    test "$(user_path)" = "$long_path"
    windows "$uninstaller" /S
    eventually is_unlisted
    test "$(registry 'HKCU\Software\Classes\.race')" = AnotherGame
    test "$(user_path)" = "$long_path"
}
