# This has been checked with actionlint, and has never run.
name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libegl1 libgl1 libxkbcommon0 libdbus-1-3
      - name: Lint
        if: runner.os == 'Linux' && matrix.python == '3.11'
        run: python packaging/run.py lint
      - name: Test
        run: python packaging/run.py test

  build:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          # A folder needs a glibc no older than its builder's.
          - { system: ubuntu-22.04, kinds: wheel folder deb }
          - { system: windows-2025, kinds: windows }
          - { system: macos-15, kinds: folder }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install the tools for Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y dpkg-dev patchelf xvfb xdotool desktop-file-utils shared-mime-info \
            libegl1 libgl1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 \
            libxcb-randr0 libxcb-shape0 libwayland-cursor0 libcups2
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress
      - name: Build
        run: python packaging/build.py ${{ matrix.kinds }}
      - name: Prove the packages
        if: runner.os == 'Linux'
        run: python packaging/prove.py wheel folder deb
      - name: Install, and play the demo
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $setup = Get-Item dist/*-setup.exe
          Start-Process -Wait $setup -ArgumentList "/S", "/D=$env:RUNNER_TEMP\Voevoda"
          & "$env:RUNNER_TEMP\Voevoda\voevoda.exe" demo "$env:RUNNER_TEMP\demo"
      - name: Play the demo
        if: runner.os == 'macOS'
        run: |
          cd dist/voevoda-*-macos-arm64
          Voevoda.app/Contents/MacOS/voevoda demo "$RUNNER_TEMP/demo"
      - uses: actions/upload-artifact@v5
        with:
          name: voevoda-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.whl
            dist/*.deb
            dist/*.tar.gz
            dist/*.zip
            dist/*-setup.exe
