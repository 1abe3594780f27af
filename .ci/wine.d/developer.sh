# The steps on a developer's Windows, which has Python.

export WINEPREFIX=$folder/prefix WINEPATH='C:\Python;C:\Python\Library\bin'
unset DISPLAY PYTHONDONTWRITEBYTECODE # or every process would compile all the libraries afresh
python=$WINEPREFIX/drive_c/Python
trap shut_down EXIT

step_setup() {
    .ci/apt wine wine64 binutils-mingw-w64-x86-64 nsis locales xvfb xauth xdotool openbox procps binutils
    mkdir -p "$folder"
    for name in en_US cs_CZ; do localedef -i $name -f UTF-8 "$folder/$name.UTF-8"; done
    boot_new_windows
    conda_create "$python" python=3.11
    rm -rf "${python:?}/lib" # it hides Lib
    python3 -m venv "$folder/tools"
    "$tools/pip" install -q pillow pypdfium2 uv
    "$tools/uv" pip install -q --python "$tools/python" --python-platform windows \
        --python-version 3.11 --target "$python/Lib/site-packages" --extra test -r pyproject.toml pip
    make_stand_ins "$python"
    add_stand_ins
}

step_tests() {
    boot
    windows python -m pip install -q --no-warn-script-location -e ".[test]"
    limit=14400 windows python -m pytest "$@"
}

step_build() {
    boot
    limit=3600 windows python packaging/build.py --no-pack
    require_no_stand_ins build/bundle-win32/frozen
    # NSIS for Windows, and the installers that it makes, are 32-bit programs, which need wine32.
    rm -f dist/*-setup.exe
    makensis -V2 -WX "-XTarget amd64-unicode" build/bundle-win32/installer.nsi
    du -h --si dist/*-setup.exe
}
