# Copy to .github/workflows/ax-audit.yml. Replace OWNER and COMMIT with where you keep ax-audit and a full commit hash.
name: ax-audit

on:
  pull_request:
  merge_group:
  push:
    branches: [main] # keeps the alerts of the default branch current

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
          fetch-depth: 0 # the merge base must be in the clone
          persist-credentials: false

      - id: audit
        uses: OWNER/ax-audit@COMMIT

      - name: Keep the HTML report
        if: ${{ !cancelled() && steps.audit.outputs.html != '' }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: ax-audit-report
          path: ${{ steps.audit.outputs.html }}
