#!/bin/sh
# Install trackforge for this user, in place of any earlier version. With --remove, uninstall it.
# Tracks, races, settings and safety copies are left as they are.
set -eu
here=$(dirname "$(readlink -f "$0")")
bin=$HOME/.local/bin
program=$HOME/.local/lib/trackforge
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/trackforge.desktop
icon=$data/icons/hicolor/scalable/apps/trackforge.svg
types=$data/mime/packages/trackforge.xml

say() {
    case ${LANGUAGE:-${LC_ALL:-${LANG:-}}} in
    cs*) echo "$2" ;;
    *) echo "$1" ;;
    esac
}

# Only these are copied, so that nothing else in the download's folder is installed.
files="_internal desktop trackforge trackforge-gui install.sh THIRD-PARTY-NOTICES.txt"

# The folder is never emptied, because a player may have saved a track in it.
remove_program() {
    for file in $files; do rm -rf "${program:?}/$file"; done
}

add() {
    mkdir -p "$program" "$bin" "${entry%/*}" "${icon%/*}" "${types%/*}"
    if [ "$here" != "$(readlink -f "$program")" ]; then
        # The earlier version stays until the copy is whole, since the disk may be full.
        copy=$(mktemp -d "$program.XXXXXX")
        trap 'rm -rf "$copy"' EXIT
        for file in $files; do cp -RP "$here/$file" "$copy"; done
        remove_program
        mv "$copy"/* "$program"
    fi
    ln -sf "$program/trackforge" "$program/trackforge-gui" "$bin"
    cp "$here/desktop/trackforge.svg" "$icon"
    cp "$here/desktop/trackforge.xml" "$types"
    # A desktop's own PATH may lack ~/.local/bin, so the entry has the whole path, escaped.
    path=$(printf %s "$program/trackforge-gui" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { grep -v ^Exec= "$here/desktop/trackforge.desktop" && printf 'Exec="%s" %%f\n' "$path"; } >"$entry"
    say "trackforge is in your menu of applications." "Program trackforge najdete v nabídce aplikací."
}

remove() {
    if [ -d "$program" ]; then
        remove_program
        rmdir --ignore-fail-on-non-empty "$program"
    fi
    # A command that pip or pipx has put there since is not ours.
    for name in trackforge trackforge-gui; do
        if [ "$(readlink "$bin/$name")" = "$program/$name" ]; then rm "$bin/$name"; fi
    done
    rm -f "$entry" "$icon" "$types"
    say "trackforge is removed. Your files stay." "Program trackforge je odebrán. Vaše soubory zůstaly."
}

case $* in
"") add ;;
--remove) remove ;;
*) say "Usage: $0 [--remove]" "Použití: $0 [--remove]" >&2 && exit 2 ;;
esac
# A computer with no desktop has neither program.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
