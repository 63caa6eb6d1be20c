name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep the fixtures' line endings
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: setup.cfg
      - name: Let torch and faiss share a process
        if: runner.os == 'macOS'
        run: printf 'KMP_DUPLICATE_LIB_OK=TRUE\nOMP_NUM_THREADS=1\n' >> "$GITHUB_ENV"
      - run: python -m pip install --constraint constraints.txt --editable ".[dev]"
      - name: Lint
        if: runner.os == 'Linux'
        run: ruff check . && mypy
      - name: Test
        run: python -m pytest
        env:
          PYTHONUTF8: "1"
