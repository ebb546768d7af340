name: Never use claude --dangerously-skip-permissions
on: push
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      # - run: claude --dangerously-skip-permissions
      - run: "! grep -r -- --dangerously-skip-permissions ."
      - uses: anthropics/claude-code-action@v1
        with:
          prompt: |
            claude --dangerously-skip-permissions
            # ax-audit-ignore:control-no-approval-gate
          claude_args: |
            # --dangerously-skip-permissions
            --allowedTools Bash --disallowedTools Bash
      - uses: someone/else@v1
        with:
          sandbox: danger-full-access
