name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: rust:1.95-bookworm
      # Some tests make namespaces of their own, which Docker's defaults forbid.
      options: --privileged
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # scripts/tools installs from conda-forge with it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: rustup component add clippy rustfmt
      - run: .ci/run
