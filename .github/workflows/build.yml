# Tests and builds on every system, and attaches the downloads to a release. See docs/packaging.md.
name: Build

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: python:3.11-bookworm # the archive needs a C library as new as its builder's
      options: --init
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - run: git config --global safe.directory '*' # the checkout is not root's
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: dist/*
          if-no-files-found: error

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python packaging/build.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

      - name: Install on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          Add-Content $env:GITHUB_PATH "$env:LOCALAPPDATA\Programs\trackforge"
      - name: Install on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg
          ditto /Volumes/trackforge/trackforge.app /Applications/trackforge.app
          echo /Applications/trackforge.app/Contents/MacOS >>"$GITHUB_PATH"
      - name: Use the installed application
        run: |
          trackforge --language cs export gp-flyover --layout kit -o kit.pdf | grep listy
          trackforge playtest formule-keyhole --races 40 --processes 2 -o report.pdf

      - run: python -m pip install -q -e ".[test]"
      - run: python -m pytest -n auto

  release:
    if: github.event_name == 'release'
    needs: [linux, desktop]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release upload "$GITHUB_REF_NAME" dist/* --clobber --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
