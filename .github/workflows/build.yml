name: Test and bundle

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-14, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Lint, test, bundle and smoke-test on Linux
        if: runner.os == 'Linux'
        run: |
          bash .ci/run
          sudo apt-get install -y xvfb libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0
          xvfb-run python run.py bundle
      - name: Test
        if: runner.os != 'Linux'
        run: |
          python run.py models
          python run.py test
      - name: Bundle and smoke-test
        if: runner.os != 'Linux'
        run: python run.py bundle
      - uses: actions/upload-artifact@v4
        with:
          name: Rondelle-${{ runner.os }}-${{ runner.arch }}
          path: dist/Rondelle-*
