name: Release

on:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish to npm. Otherwise this is a dry run.
        type: boolean
        default: false

permissions:
  contents: read

concurrency: release

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  addon:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An addon loads on the glibc that it was built with and on later ones, so Linux builds on an old system.
          - { target: linux-x64, runner: ubuntu-24.04, image: "node:20-bullseye" }
          - { target: linux-arm64, runner: ubuntu-24.04-arm, image: "node:20-bullseye" }
          - { target: darwin-x64, runner: macos-15-intel }
          - { target: darwin-arm64, runner: macos-15 }
          - { target: win32-x64, runner: windows-2025, msvc: x64 }
          - { target: win32-arm64, runner: windows-11-arm, msvc: arm64 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.image }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: pnpm/action-setup@v4
      - if: matrix.msvc
        uses: ilammy/msvc-dev-cmd@v1
        with:
          arch: ${{ matrix.msvc }}
      - run: pnpm install --frozen-lockfile --ignore-scripts --filter "@kernelport/opencl-native"
      - run: node packages/opencl-native/build-addon.mjs
      - name: Load the addon
        run: node -e "require('./packages/opencl-native/prebuilds/${{ matrix.target }}/opencl.node').end()"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: packages/opencl-native/prebuilds/${{ matrix.target }}/opencl.node
          if-no-files-found: error

  publish:
    needs: [test, addon]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: pnpm install --frozen-lockfile --ignore-scripts
      - run: pnpm exec turbo run build --filter "./packages/*"
      # Each artifact lands in a folder named after its target. This replaces the addon that the build just made.
      - uses: actions/download-artifact@v4
        with:
          path: packages/opencl-native/prebuilds
      - run: pnpm run release:dry-run
      - if: inputs.publish && github.ref == 'refs/heads/main'
        name: Publish and tag
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          git config user.name "$GITHUB_ACTOR"
          git config user.email "$GITHUB_ACTOR@users.noreply.github.com"
          pnpm exec changeset publish
          git push --tags
