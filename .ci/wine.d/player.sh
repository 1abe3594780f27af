# A player's Windows: it has no Python, and the user's folder has a space and Czech letters.

export WINEPREFIX=$folder/player USER="Jiří Novák"
# Wine has these of its own, and would hide that the bundle lacks one.
WINEDLLOVERRIDES+=";vcruntime140,vcruntime140_1,msvcp140,msvcp140_1,msvcp140_2=n"
unset WINEPATH QT_QPA_PLATFORM
home=$WINEPREFIX/drive_c/users/$USER
documents=$home/Documents/tratě
program=$home/AppData/Local/Programs/trackforge
data=$home/AppData/Local/trackforge
shortcut="$home/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/trackforge.lnk"
version=$(sed -n 's/^__version__ = "\(.*\)"/\1/p' trackforge/__init__.py)

mkdir -p "$folder/screenshots"
openbox &>/dev/null &
trap '[ $? = 0 ] || screenshot failure; shut_down' EXIT

# Start a program that has a window, and do not wait for it.
open_window() { wine "$@" &>/dev/null & }

# Repeat a command until it succeeds.
eventually() {
    local deadline=$((SECONDS + 300))
    until "$@" &>/dev/null; do
        ((SECONDS < deadline)) || fail "It never came true: $*"
        sleep 1
    done
}

window_named() { LC_ALL=C.UTF-8 xdotool search --onlyvisible --name "$1"; }
no_window_named() { ! window_named "$1"; }

# Wait for the window whose title matches $1, and give it the keyboard.
focus() {
    eventually window_named "$1"
    timeout 60 xdotool windowactivate --sync "$(window_named "$1" | tail -1)"
    wait_until_idle
}

# Wait, for a minute at most, until the active window's program has nothing left to do.
wait_until_idle() {
    local process before=-99 ticks
    process=$(xdotool getactivewindow getwindowpid)
    for _ in {1..30}; do
        ticks=$(awk '{ print $14 + $15 }' "/proc/$process/stat")
        ((ticks - before > 5)) || break
        before=$ticks
        sleep 2
    done
}

screenshot() {
    "$tools/python" -c "import sys, PIL.ImageGrab as screen; screen.grab().save(sys.argv[1])" \
        "$folder/screenshots/$1.png"
}

# Wait for the window $1, keep its picture under the name $2, and press the keys that follow.
answer() {
    focus "$1"
    screenshot "$2"
    xdotool key "${@:3}"
}

close_window() {
    answer "$1" "$2" alt+F4
    eventually no_window_named "$1"
}

# Print the value $2 of the key $1, or with no $2 the key's own value.
registry() {
    local name=(/ve)
    [ $# = 1 ] || name=(/v "$2")
    windows reg query "$1" "${name[@]}" | tr -d '\r' | sed -nE 's/.*    REG_\w+    //p'
}
