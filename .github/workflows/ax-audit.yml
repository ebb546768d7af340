# Runs the action of this checkout on the project's own source.
name: ax-audit

on:
  pull_request:
  push:
    branches: [main]

permissions: {}

jobs:
  gate:
    name: Approval gate
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write # to upload to code scanning
      actions: read # the upload needs it in a private repository
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] actionlint 1.7 does not know the `$/` form
        with:
          paths: auditor
