# Builds a release with scripts/release, and tests each program and wheel on its own system. It publishes nothing.
name: release

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    # The .deb needs this system's glibc or a later one.
    runs-on: ubuntu-22.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: scripts/release "$RUNNER_TEMP/release"
      - run: python3 -B tests/release/others_test.py "$RUNNER_TEMP/release" --verbose
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: ${{ runner.temp }}/release
          if-no-files-found: error

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x86_64, runner: ubuntu-24.04 }
          - { target: linux-aarch64, runner: ubuntu-24.04-arm }
          - { target: windows-x86_64, runner: windows-2022 }
          - { target: macos-arm64, runner: macos-15 }
          - { target: macos-x86_64, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep the tests' data byte for byte
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes qemu-user
      - run: python -B tests/release/shipped_test.py release ${{ matrix.target }} --verbose
      - if: ${{ !cancelled() }}
        run: python -B tests/release/wheel_test.py release ${{ matrix.target }} --verbose
