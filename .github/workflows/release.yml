# Drafts a release from a tag. actionlint has checked this file, but it has never run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    # On ARM, the card's installer runs without emulation.
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install what building needs
        run: |
          sudo apt-get update
          sudo apt-get install -y mtools xz-utils python3-venv
          python3 -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install .
      - name: Fetch Raspberry Pi OS Lite
        run: >-
          curl --fail --location --output "$RUNNER_TEMP/raspios-lite.img.xz"
          https://downloads.raspberrypi.com/raspios_lite_arm64_latest
      - name: Build the card, the wheel and the paper wheels
        run: >-
          "$RUNNER_TEMP/venv/bin/python" -m tools.release "$RUNNER_TEMP/raspios-lite.img.xz"
          --url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes-file CHANGELOG.md
