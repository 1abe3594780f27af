# Libraries that stand in for what Windows 10 has and Wine 8 lacks. They must never be shipped.

stand_ins=$folder/stand-ins
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase,mscms=n,b"

conda_create() {
    CONDA_OVERRIDE_WIN=10 micromamba create -q -y --platform win-64 -c conda-forge -p "$@"
}

# Link the DLL $1 from the exports on the input, and from any further object files.
link_stand_in() {
    { echo "LIBRARY $1.dll" && echo EXPORTS && cat; } >"$stand_ins/$1.def"
    x86_64-w64-mingw32-ld --shared -e 0 -o "$stand_ins/$1.dll" "$stand_ins/$1.def" "${@:2}"
}

# Make them for the Python in the folder $1, and for its Qt.
make_stand_ins() {
    rm -rf "$stand_ins"
    mkdir "$stand_ins"
    cp "$1/ucrtbase.dll" "$stand_ins"
    echo "ProcessPrng = advapi32.SystemFunction036" | link_stand_in bcryptprimitives

    echo ".globl zero; zero: xor %eax, %eax; ret" | x86_64-w64-mingw32-as -o "$stand_ins/zero.o"
    printf '%s = zero\n' GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile \
        OpenColorProfileW | link_stand_in mscms "$stand_ins/zero.o"

    local icu=78
    conda_create "$stand_ins/icu" --no-deps "icu=$icu"
    cp "$stand_ins/icu/Library/bin"/icu{uc,dt}$icu.dll "$stand_ins"
    x86_64-w64-mingw32-objdump -p "$1/Lib/site-packages/PySide6/Qt6Core.dll" |
        grep -oiE '\bucnv_\w+' | sed "s/.*/& = icuuc$icu.&_$icu/" | link_stand_in icuuc
}

# There the build takes them for Windows' own, and the installed application finds them.
add_stand_ins() { cp "$stand_ins"/*.dll "$WINEPREFIX/drive_c/windows/system32"; }

# Fail if the folder $1 holds a stand-in, or one of Wine's own libraries.
require_no_stand_ins() {
    local library found
    found=$(
        for library in "$stand_ins"/*.dll; do find "$1" -iname "${library##*/}"; done
        grep -rlE --include='*.dll' --include='*.exe' 'Wine (builtin|placeholder) DLL' "$1" || true
    )
    [ -z "$found" ] || fail "These serve only Wine, and must not be shipped: $found"
}
