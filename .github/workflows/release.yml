# Builds an archive, a wheel and the C library on each platform, and the npm package and the static site once.
# It attaches them to the run, and publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  release:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { platform: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { platform: x86_64-pc-windows-msvc, runner: windows-2025 }
          - { platform: aarch64-pc-windows-msvc, runner: windows-11-arm }
          # Built on Arm, and tested there under Rosetta.
          - { platform: x86_64-apple-darwin, runner: macos-15, python: x64 }
          - { platform: aarch64-apple-darwin, runner: macos-15 }
    env:
      CARGO_BUILD_TARGET: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rosetta
        if: matrix.platform == 'x86_64-apple-darwin'
        run: sudo softwareupdate --install-rosetta --agree-to-license
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          architecture: ${{ matrix.python }}
      - name: Install Rust
        run: |
          toolchain=stable-${CARGO_BUILD_TARGET/x86_64-apple/aarch64-apple}
          rustup toolchain install "$toolchain" --profile minimal --target "$CARGO_BUILD_TARGET"
          rustup default "$toolchain"

      - name: Build the archive
        run: make/dist.sh
      - name: Test the command
        run: cargo test --locked --no-fail-fast

      # This is `make c`, which Windows has no make for.
      - name: Build the C library
        if: ${{ !cancelled() }}
        run: make/c.sh
      - name: Test the C library
        if: ${{ !cancelled() && runner.os != 'Windows' }}
        env:
          PKG_CONFIG_PATH: target/dist/c/lib/pkgconfig
        run: |
          read -ra flags <<<"$(pkg-config --cflags --libs outflank)"
          [ "$RUNNER_OS" = Linux ] || flags+=(--target="$CARGO_BUILD_TARGET")
          cc tests/c/interface.c -o target/interface -pthread "${flags[@]}" -Wl,-rpath,"$PWD/target/dist/c/lib"
          target/interface

      # On Linux this builds in a container with an old glibc.
      - name: Build the wheel
        if: ${{ !cancelled() }}
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.platform }}
          manylinux: "2_28"
          args: --target-dir target/wheel --out target/dist
      - name: Test the wheel
        if: ${{ !cancelled() }}
        run: |
          python -m pip install numpy pytest target/dist/*.whl
          python -m pytest

      # Also after a failed test, so that the fault can be looked into.
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: ${{ matrix.platform }}
          path: target/dist/*
          if-no-files-found: error

  web:
    name: npm package and static site
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
          rustup default stable
      - run: make npm web
      - uses: actions/upload-artifact@v6
        with:
          name: web
          path: target/dist/*
          if-no-files-found: error

  phones:
    name: Android and iOS compile
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target aarch64-linux-android,aarch64-apple-ios
          rustup default stable
      - run: make check-phones
