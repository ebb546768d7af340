# Both hooks scan the whole project, because a commit can remove a gate in one file from a tool in another.
- id: ax-audit
  name: ax-audit
  description: Stop a commit that lets an AI agent act without a person's yes. Findings that HEAD has do not count.
  entry: ax-audit scan .
  args: [--diff=HEAD]
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: ax-audit-all
  name: ax-audit (all findings)
  description: Fail on every finding that is not suppressed or in the baseline given with --baseline.
  entry: ax-audit scan .
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
