# Builds the portable copy for a tag, tries it on Windows, and drafts a release. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  ZIP: speedstats-${{ github.ref_name }}-windows.zip

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version
        run: |
          if ! grep -qF "\"${GITHUB_REF_NAME#v}\"" speedstats/_version.py; then
            echo "::error::speedstats/_version.py does not say ${GITHUB_REF_NAME#v}; change it, and tag again"
            exit 1
          fi
      - uses: mamba-org/setup-micromamba@v2
      - name: Build the portable copy
        shell: bash -el {0} # a login shell has micromamba
        run: python3 -m tools.make_portable "$ZIP"
      - uses: actions/upload-artifact@v5
        with:
          name: portable
          path: ${{ env.ZIP }}
          compression-level: 0
          if-no-files-found: error

  try:
    needs: build
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v6
        with:
          name: portable
      - run: python -m pip install -e ".[test]"
      - name: Unpack the copy and use it
        run: |
          $folder = Join-Path $env:RUNNER_TEMP "扫雷 俱乐部 (2)"
          Expand-Archive $env:ZIP $folder
          $env:SPEEDSTATS_PORTABLE = Join-Path $folder speedstats-app
          python -m pytest tests/windows/test_portable.py

  draft:
    needs: try
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v6
        with:
          name: portable
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" "$ZIP" --draft --verify-tag --notes-file CHANGELOG.md
