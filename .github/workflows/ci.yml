name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    # npm test installs the software drivers from Debian's packages.
    container:
      image: node:${{ matrix.node }}-bookworm
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v4
      # The checkout belongs to another user than the container's, and the tests ask Git for its files.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  platforms:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        platform: [bun, cross-compile, firefox, intel-opencl, lavapipe, node-22, node-24, pocl-7, rusticl, workflows]
    container:
      image: node:20-bookworm
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          generate-run-shell: false
      - run: npm run test:platforms -- ${{ matrix.platform }}
