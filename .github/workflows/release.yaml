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

  publish:
    needs: [check, build]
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
          gh release create "$GITHUB_REF_NAME" "${options[@]}" dist/*.tar.gz dist/SHA256SUMS
