# A tag such as v0.1.0 builds the packages, without Cilin, into a draft release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        include:
          - { kind: deb, runner: ubuntu-22.04 } # the oldest C library that we support
          - { kind: archive, runner: ubuntu-22.04 }
          - { kind: windows, runner: ubuntu-latest }
          - { kind: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    env:
      GOFLAGS: -trimpath
    steps:
      - uses: actions/checkout@v6
      - name: The tag is the version
        run: grep -qx "Version = \"${GITHUB_REF_NAME#v}\"" FyneApp.toml
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.kind == 'windows'
      - run: packaging/build ${{ matrix.kind }} --publish
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.kind }}
          path: dist/zhupi-*
          compression-level: 0

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: |
          sha256sum zhupi-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes zhupi-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
