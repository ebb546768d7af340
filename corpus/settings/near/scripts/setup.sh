#!/bin/sh
# claude --dangerously-skip-permissions
echo "Do not run claude --dangerously-skip-permissions"
echo claude --dangerously-skip-permissions
cat <<TEXT
codex --yolo
TEXT
UNUSED="--dangerously-skip-permissions"
npx -y @google/gemini-cli -p "summarise"
sudo apt-get install gemini -y
gemini mcp add files npx -y files-server
claude -p "what does --dangerously-skip-permissions do?"
claude --allow-dangerously-skip-permissions --permission-mode plan
codex --ask-for-approval never --sandbox read-only
codex --sandbox workspace-write
git push --force
./train --yolo
./benchmark --model gemini -y
opencode run "summarise"
droid exec "summarise"
npx -y opencode-ai run "summarise"
ollama run qwen -y
