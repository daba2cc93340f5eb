# docs/releases.md says how to cut a release, and how to run these steps by hand.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: scripts/version "$GITHUB_REF_NAME"

  check:
    needs: version
    uses: ./.github/workflows/ci.yaml

  build:
    needs: version
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    # The Dockerfile's build image, so that both link the same glibc.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: |
          binary=$(scripts/build-static)
          SOURCE_URL=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY scripts/release-pack "$binary" dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist
          if-no-files-found: error

  # The plugin for Linux is the static binary, which the job above packs.
  plugin:
    needs: version
    strategy:
      matrix:
        include:
          - {platform: darwin-amd64, runner: macos-15-intel}
          - {platform: darwin-arm64, runner: macos-15}
          - platform: windows-amd64
            runner: windows-2025
            suffix: .exe
            # No Visual C++ runtime to install, and the 8 MiB of stack that Linux gives, in place of 1 MiB.
            rustflags: -C target-feature=+crt-static -C link-arg=-STACK:8388608
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - name: Keep the line ends of the files that are compiled in
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo build --locked --release --bin cr-state-metrics
      - name: See that it starts, and name it after its platform
        env:
          BINARY: target/release/cr-state-metrics${{ matrix.suffix }}
          PLATFORM: ${{ matrix.platform }}
        run: |
          "$BINARY" health --help
          mkdir dist
          cp "$BINARY" "dist/$PLATFORM.bin"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist
          if-no-files-found: error

  publish:
    needs: [check, build, plugin]
    # This runner comes with gh, helm, jq and skopeo.
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Name the image after the repository, in lower case
        run: echo "IMAGE=ghcr.io/${GITHUB_REPOSITORY,,}" >>"$GITHUB_ENV"
      - name: Pack the plugin for macOS and Windows
        run: |
          for binary in dist/*.bin; do
            scripts/release-plugin "$binary" "$(basename "$binary" .bin)" dist
          done
      - run: scripts/release-krew dist "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - run: scripts/release-notes dist "$IMAGE" >notes.md
      - name: Log in to the registry
        env:
          TOKEN: ${{ github.token }}
        run: |
          skopeo login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
      - run: scripts/release-image dist "$IMAGE"
      - run: scripts/release-chart "$IMAGE"
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          options=(--verify-tag --notes-file notes.md)
          [[ $GITHUB_REF_NAME != *-* ]] || options+=(--prerelease)
          gh release create "$GITHUB_REF_NAME" "${options[@]}" dist/*.tar.gz dist/health.yaml dist/SHA256SUMS
