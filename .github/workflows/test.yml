name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: actions/cache@v6
        with:
          path: ~/.cache/mutalab
          key: tools-${{ runner.os }}-${{ hashFiles('scripts/with-tools', 'Cargo.toml') }}
      - run: .ci/run
      # The tests build the site and the engine, so what is published is what was tested.
      - uses: actions/upload-artifact@v7
        if: github.event_name != 'pull_request'
        with:
          name: web
          path: |
            dist
            build/toolbox
