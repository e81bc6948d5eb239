# Runs the corpus on real Linux, Windows and macOS machines: from the files that scripts/release makes,
# and from a build with each system's own compiler.
name: Corpus

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  release:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: scripts/release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release

  released:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-24.04 }
          - { system: linux-arm64, runner: ubuntu-24.04-arm }
          - { system: windows-x86_64, runner: windows-2025 }
          - { system: macos-arm64, runner: macos-15 }
          - { system: macos-x86_64, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Run the corpus
        run: |
          unzip -q release/texq-*-${{ matrix.system }}.zip
          cd texq-*/bin
          ./texq-check --no-timing
      - name: Test the wheel
        run: |
          python -m pip install numpy
          python -m pip install --no-index --find-links release --only-binary :all: texq
          python bindings/python/tests/portable_test.py

  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: ubuntu-24.04
            install: sudo apt-get update && sudo apt-get install -y libcli11-dev nettle-dev opencl-c-headers
          - runner: windows-2025
            install: vcpkg install cli11:x64-windows opencl:x64-windows
            prefixes: C:/vcpkg/installed/x64-windows
          - runner: macos-15
            install: brew install cli11 opencl-headers
            prefixes: /opt/homebrew/opt/opencl-headers
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: ${{ matrix.install }}
      - name: Build
        run: |
          cmake -S . -B build -DCMAKE_PREFIX_PATH="${{ matrix.prefixes }}" \
            -DTEXQ_BUILD_TOOLS=OFF -DTEXQ_BUILD_CHECK=ON -DTEXQ_BUILD_PLUGIN=ON
          cmake --build build --config Release --parallel 4
          cmake --install build --config Release --prefix installed
      - name: Run the corpus
        run: installed/bin/texq-check --no-timing
