# Builds the command, the Python package and the page. A tag such as v0.2.0 gathers them in a draft release;
# a run by hand only builds and tries them.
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
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      # The rule files and pages are embedded, and should be the same on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable

      - name: Build the command, and check the shipped games with it
        run: cargo run --locked --release -- check rules
      - name: Pack the command
        run: |
          folder="whowins-$TARGET"
          mkdir dist "$folder"
          cp README.md LICENSE-APACHE LICENSE-MIT "$folder"
          cp web/vendor/LICENSE "$folder/LICENSE-CODEMIRROR"
          cp -r docs "$folder"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/whowins.exe "$folder"
            7z a "dist/$folder.zip" "$folder"
          else
            cp target/release/whowins "$folder"
            tar -czf "dist/$folder.tar.gz" "$folder"
          fi

      # On Linux this builds in a container with an older C library, so it has a target folder of its own.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist --target-dir target/wheel
      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl --requirement bindings/python/requirements.txt
          python -m pytest bindings/python

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  # The page is one file for every system.
  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - run: rustup toolchain install stable --profile minimal --no-self-update --target wasm32-unknown-unknown
      - run: rustup default stable
      - run: npm --prefix web run page -- dist/whowins.html
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: dist
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [native, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: cd dist && sha256sum -- * > ../SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "whowins $GITHUB_REF_NAME" dist/* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
