name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # The format and the lint follow this release's clang-format and clang-tidy.
    container:
      image: debian:12
      options: --init --security-opt seccomp=unconfined
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - run: .ci/run
