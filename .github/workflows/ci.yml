# Runs the project's checks on every push and pull request.
name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    # The checks install their browsers and other programs from Debian.
    container: rust:bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: .ci/run
