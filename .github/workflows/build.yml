name: Test, bundle and release

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash # which stops at the first command that fails, on Windows too
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Lint and test
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: |
          python run.py models
          python run.py test

  bundle:
    strategy:
      fail-fast: false
      matrix:
        os:
          # The oldest on offer, since the app needs a glibc as new as its builder's. It retires on 17 April 2027.
          - ubuntu-22.04
          - windows-2025
          - macos-15
          - macos-15-intel # on offer until August 2027
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Check that the tag is the app's version
        if: startsWith(github.ref, 'refs/tags/v')
        shell: bash
        run: |
          if ! grep -qxF "VERSION = \"${GITHUB_REF_NAME#v}\"" app/rondelle/base/version.py; then
            echo "::error::$GITHUB_REF_NAME is not the version in app/rondelle/base/version.py."
            exit 1
          fi
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Qt's libraries and the packaging tools
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          xargs -a build/linux/build-packages.txt sudo apt-get install -y --no-install-recommends
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis -y --no-progress
      - name: Build, install, test and remove, on a virtual screen
        if: runner.os == 'Linux'
        run: xvfb-run -a python run.py bundle --prove
      - name: Build, install, test and remove
        if: runner.os != 'Linux'
        run: python run.py bundle --prove
      - uses: actions/upload-artifact@v7
        with:
          name: Rondelle-${{ runner.os }}-${{ runner.arch }}
          path: dist/Rondelle-*
          if-no-files-found: error
          compression-level: 0
          retention-days: 7

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, bundle]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write # the only job that may write, and it runs none of the project's code
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: Rondelle-*
          merge-multiple: true
      - name: Attach the installers and the archives to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum Rondelle-* >SHA256SUMS.txt
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" --clobber Rondelle-* SHA256SUMS.txt
          else
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes \
              --title "Rondelle ${GITHUB_REF_NAME#v}" Rondelle-* SHA256SUMS.txt
          fi
