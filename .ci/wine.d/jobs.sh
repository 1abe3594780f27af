# The steps in which a player uses the installed application.

# The command is found on the path.
trackforge() { windows trackforge "$@"; }

# Wine 8 looks for associations only in the machine's registry, so the user's are lent to it.
double_click() {
    local suffix=.${1##*.} key
    local keys=("$suffix" "$(registry "HKCU\\Software\\Classes\\$suffix")")
    test -n "${keys[1]}"
    for key in "${keys[@]}"; do
        windows reg copy "HKCU\\Software\\Classes\\$key" "HKLM\\Software\\Classes\\$key" /s /f
    done >/dev/null
    open_window start "$1"
    eventually window_named "– trackforge$"
    for key in "${keys[@]}"; do windows reg delete "HKLM\\Software\\Classes\\$key" /f; done >/dev/null
}

pdf_text() {
    "$tools/python" -c "
import sys, pypdfium2
for page in pypdfium2.PdfDocument(sys.argv[1]):
    print(page.get_textpage().get_text_range())" "$1"
}

step_commands() {
    boot
    rm -rf "$documents"
    mkdir "$documents"
    cd "$documents"
    if windows python --version >/dev/null; then fail "Python is on the path."; fi
    trackforge --version | grep -F "$version"
    trackforge --language cs export gp-flyover --layout kit -o "žlutá sada.pdf" | grep listy
    pdf_text "žlutá sada.pdf" | grep -F "Podhorský okruh" >/dev/null
    echo '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 50">
        <path d="M0 0H80V20H30V50H0Z"/></svg>' >loop.svg
    trackforge trace loop.svg --rules gp --size 24 -o traced.track --json >/dev/null
    test -s traced.track
    trackforge playtest formule-keyhole --races 40 --processes 2 -o report.pdf >/dev/null
    pdf_text report.pdf | grep -F "40 races" >/dev/null
    trackforge race gp-full-box --seed 1 -o neděle.race >/dev/null

    echo "The window's program, which has no console, renders an SVG logo through its pipes."
    input=loop.svg windows "$program/trackforge-gui.exe" -P -m trackforge.files.svg_renderer 64 |
        grep -a IHDR >/dev/null

    echo "Czech passes through a pipe on an English Windows, and a device's name is refused."
    trackforge --language cs examples | grep -F "políček na kolo" >/dev/null
    (trackforge export formule-keyhole -o con.pdf || test $? = 2) | grep "name for a device"

    echo "The separator of a CSV file is the region's."
    trackforge sheet neděle.race -o english.csv >/dev/null
    in_czech trackforge sheet neděle.race -o czech.csv >/dev/null
    head -1 english.csv | grep ,
    head -1 czech.csv | grep ';'
}

window_from_the_start_menu() {
    in_czech open_window start /unix "$shortcut" # Wine reads it in the code page that wrote it
    close_window '^trackforge$' start-menu
}

window_without_qt() {
    local library=$program/_internal/PySide6/Qt6Gui.dll
    mv "$library" "$library.away"
    open_window "$program/trackforge-gui.exe"
    answer . no-qt Return
    local status=0
    wait $! || status=$?
    (trackforge || test $? = 2) | grep "install trackforge again" || status=1
    mv "$library.away" "$library"
    test $status = 2
}

window_on_a_race() {
    in_czech double_click neděle.race
    close_window "^neděle – trackforge" race
}

window_on_a_track() {
    rm -f ovál.track
    trackforge new --rules formule --code "START L90 L90 S L90" -o ovál.track >/dev/null
    if trackforge check ovál.track >/dev/null; then fail "The oval is closed already."; fi
    double_click ovál.track
    answer "^ovál – trackforge" track a ctrl+s
    eventually trackforge check ovál.track

    answer "^ovál – trackforge" saved ctrl+p
    answer "^Print or export" print alt+p
    answer '^trackforge$' no-printer Return
    close_window "^Print or export" print

    answer "^ovál – trackforge" before-playtest F6
    eventually pgrep -f "trackforge-gui.exe --multiprocessing-fork"
    answer "^ovál – trackforge" playtest Escape BackSpace
    # The step ends with the window open and its work unsaved, which leaves an autosave.
    eventually compgen -G "$data/recovery/*/autosave.json"
}

step_window() {
    boot
    rm -rf "$data/recovery"
    cd "$documents"
    for job in window_{from_the_start_menu,without_qt,on_a_race,on_a_track}; do
        echo "-- ${job//_/ }"
        "$job"
    done
    if grep -E " (ERROR|CRITICAL) " "$data/Logs/trackforge.log"; then fail "The window logged that."; fi
}
