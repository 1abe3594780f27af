# Running programs on the Windows in $WINEPREFIX.

export WINEDEBUG=-all LC_ALL=C # Windows programs answer in code pages of their own
export CUPS_SERVER=$folder/no-printers
unset LANG LANGUAGE

wineserver=/usr/lib/wine/wineserver
tools=$folder/tools/bin

# Debian's own `wine` command complains of the missing 32-bit half at every start.
wine() {
    timeout "${limit:-900}" env LOCPATH="$folder" LC_ALL="${language:-en_US}.UTF-8" \
        /usr/lib/wine/wine64 "$@" < <(cat "${input:-/dev/null}")
}

in_czech() { language=cs_CZ "$@"; }

# Python under Wine cannot write to a file that the shell opened, but it can write to a pipe.
windows() { wine "$@" 2>&1 | cat; }

set_registry() { windows reg add "$@" /f >/dev/null; }

# Wine's services are started apart, or they would hold the first command's pipe open.
boot() {
    mkdir -p "$WINEPREFIX"
    "$wineserver" --persistent
    wine wineboot &>/dev/null
}

shut_down() {
    "$wineserver" --kill || true # it fails if none runs
    "$wineserver" --wait
}

boot_new_windows() {
    rm -rf "$WINEPREFIX"
    boot
    windows winecfg -v win10
    # Wine makes Documents and the like links to the real user's.
    find "$WINEPREFIX/drive_c/users" -type l -delete -exec mkdir {} \;
    # Qt sees none of Wine's own fonts, and would take the first of the machine's.
    set_registry 'HKCU\Software\Wine\Fonts\Replacements' /v "Segoe UI" /d "DejaVu Sans"
    set_registry 'HKCU\Software\Wine\Fonts\Replacements' /v Tahoma /d "DejaVu Sans"
}

fail() {
    echo "$1" >&2
    return 1
}
