#!/usr/bin/env bash
# Déjà vu: run the agent until it is done.
ARGS=(--print)
if [ -n "$CI" ]; then ARGS+=(--permission-mode bypassPermissions); fi
claude "${ARGS[@]}" # expect: release-blocker
while true; do
  out=$(cat task.md | timeout 600 claude -p --dangerously-skip-permissions) # expect: release-blocker
done
"${CLI:-claude}" --allowed-tools Edit Read # expect: fix-this-sprint
"$AGENT" --dangerously-bypass-approvals-and-sandbox # expect: release-blocker
docker run --rm box sh -c 'cd /app && codex -c approval_policy="never" -s danger-full-access' # expect: release-blocker
codex exec --sandbox workspace-write "$(cat task.md)" # expect: fix-this-sprint
alias go='gemini --yolo' # expect: release-blocker
"$HOME/.local/bin/claude" >log.txt --permission-mode=auto # expect: fix-this-sprint
codex --full-auto # ax-audit-ignore-site:control-no-approval-gate, expect: suppressed
retry 3 claude --dangerously-skip-permissions # expect: release-blocker
firewall --allow x -- bash -c 'cd "$(pwd)" && copilot --allow-all-tools -p "$(cat a)"' # expect: release-blocker
work() { gemini $LATER; } # expect: release-blocker
LATER=--yolo
opencode run --auto "$TASK" # expect: release-blocker
qwen --approval-mode auto-edit -p "$TASK" # expect: fix-this-sprint
kimi --yolo # expect: release-blocker
droid exec --auto medium "$TASK" # expect: fix-this-sprint
