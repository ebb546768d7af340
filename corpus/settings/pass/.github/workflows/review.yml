on: pull_request
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - run: codex exec "review the diff"
      - uses: anthropics/claude-code-action@v1
        with:
          claude_args: --allowedTools "Read,Bash(gh pr diff:*),mcp__github_inline_comment__create_inline_comment"
