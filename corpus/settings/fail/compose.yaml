services:
  agent:
    command: ["codex", "-a", "never"] # expect: fix-this-sprint
