name: Release

on:
  push:
    tags: ["v*"]
  # A run by hand builds everything, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  cli:
    strategy:
      matrix:
        # The platforms have Node's names, by which the npm package picks a binary.
        include:
          - { platform: linux-x64, runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { platform: darwin-x64, runner: macos-15-intel, target: x86_64-apple-darwin }
          - { platform: darwin-arm64, runner: macos-15, target: aarch64-apple-darwin }
          - { platform: win32-x64, runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
      RUST_TARGET: ${{ matrix.target }}
      PROGRAM: mutalab${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install musl, with which a binary runs on any Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -q && sudo apt-get install -qy musl-tools
          echo "CC_${RUST_TARGET//-/_}=musl-gcc" >>"$GITHUB_ENV"
      - run: rustup toolchain install && rustup target add "$RUST_TARGET"
      - run: cargo build --release --locked -p mutalab --target "$RUST_TARGET"
      - name: Try the binary, and pack it
        run: |
          cp "target/$RUST_TARGET/release/$PROGRAM" .
          "./$PROGRAM" test static/examples
          tar -czf "mutalab-$PLATFORM.tar.gz" "$PROGRAM" LICENSE
      - uses: actions/upload-artifact@v7
        with:
          name: cli-${{ matrix.platform }}
          path: mutalab-*.tar.gz

  pack:
    needs: [test, cli]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          name: web
      - uses: actions/download-artifact@v8
        with:
          pattern: cli-*
          merge-multiple: true
          path: build/release
      - run: npm ci --ignore-scripts
      - run: scripts/pack-release
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: build/release

  publish:
    if: github.event_name == 'push'
    needs: pack
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - name: Check that the tag names the version
        run: test -f "mutalab-${GITHUB_REF_NAME#v}.tgz"
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
      - uses: actions/setup-node@v7
        if: env.NODE_AUTH_TOKEN != ''
        with:
          node-version: 24
          registry-url: https://registry.npmjs.org
      - run: npm publish ./mutalab-*.tgz
        if: env.NODE_AUTH_TOKEN != ''
