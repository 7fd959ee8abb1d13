# Tests on three systems and builds their archives. A tag like v0.2.0 also gets a draft release with those archives.
name: Build
on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      CARGO_INCREMENTAL: "0"
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - name: Put GNU's tools first, for the scripts
        if: runner.os == 'macOS'
        run: |
          brew install bash coreutils findutils gnu-tar
          for tool in coreutils findutils gnu-tar; do echo "$(brew --prefix "$tool")/libexec/gnubin"; done >>"$GITHUB_PATH"
      - name: Test, with windows on a virtual screen
        if: runner.os == 'Linux'
        run: scripts/test
      - name: Test
        if: runner.os != 'Linux'
        run: cargo test --workspace --locked --no-fail-fast
      - run: scripts/release native
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: target/dist/zombie-runner-*

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum zombie-runner-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --notes "See CHANGELOG.md." zombie-runner-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
