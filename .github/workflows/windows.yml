# Tries Deskhand on real Windows. See docs/windows.md.
name: Windows

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  POWERSHELL_TELEMETRY_OPTOUT: "1"
  POWERSHELL_UPDATECHECK: "Off"

jobs:
  # Packaging needs Linux.
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      - run: npm run package -- windows
      - uses: actions/upload-artifact@v6
        with:
          name: deskhand-exe
          path: dist/
          if-no-files-found: error
          retention-days: 7

  # With no checkout, as a user has it.
  self-test:
    needs: build
    runs-on: windows-latest
    timeout-minutes: 10
    defaults:
      run:
        shell: pwsh
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: deskhand-exe
      - name: Run the self-test
        run: |
          [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)
          ./deskhand.exe doctor --self-test --json --out self-test.html > self-test.json
          $code = $LASTEXITCODE
          $lines = (Get-Content self-test.json -Raw | ConvertFrom-Json).lines
          $lines | ForEach-Object { "$($_.status): $($_.name): $($_.reason)" }
          # A runner with no desktop would otherwise pass without having tried it.
          if (($lines | Where-Object id -eq window).status -ne 'passed') {
            '::error::The desktop was not tried.'
            exit 1
          }
          exit $code
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: self-test
          path: self-test.*

  portable-tests:
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      - run: npm run test:portable
