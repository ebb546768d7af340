# claude --dangerously-skip-permissions
UNUSED = claude --dangerously-skip-permissions
help: ## codex --yolo
	@echo "claude --dangerously-skip-permissions"
