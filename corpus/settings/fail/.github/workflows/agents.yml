name: agents — nightly
on: workflow_dispatch
env:
  GEMINI_FLAGS: --approval-mode=yolo
jobs:
  fix:
    runs-on: ubuntu-latest
    steps:
      - run: claude -p "${{ inputs.task }}" --dangerously-skip-permissions # expect: release-blocker
      - name: Several lines
        run: |
          echo "next: codex --yolo"
          npx -y @openai/codex@latest exec \
            --yolo "fix the build" # expect: release-blocker
          gemini ${{ env.GEMINI_FLAGS }} -p "tidy up" # expect: release-blocker
      - run: >
          claude --print
          --permission-mode acceptEdits # expect: fix-this-sprint
      - uses: anthropics/claude-code-action@v1
        with:
          claude_args: |
            --max-turns 5
            # expect-next: release-blocker
            --allowedTools Read,Bash(git diff:*),Bash
      - uses: anthropics/claude-code-action@beta
        with:
          allowed_tools: "Read,Write" # expect: fix-this-sprint
      - uses: openai/codex-action@v1
        with:
          sandbox: danger-full-access # expect: release-blocker
          codex-args: '["--full-auto"]' # expect: fix-this-sprint
      # ax-audit-ignore-site:control-no-approval-gate, a throwaway runner
      - name: Accepted
        run: copilot -p "triage" --allow-all-tools # expect: suppressed
      - run: |
          # ax-audit-ignore-site:control-no-approval-gate
          cursor-agent -p "lint" --force # expect: suppressed
          cursor-agent -p "ship" --force # expect: release-blocker
