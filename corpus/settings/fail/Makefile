AGENT = $(BIN) $(FLAGS)
BIN ?= codex
FLAGS := --yolo

fix:
	@$(AGENT) "fix it" # expect: release-blocker

review:
	-cd app && claude -p "$$TASK" \
	  --permission-mode acceptEdits # expect: fix-this-sprint

once: ; gemini --yolo # expect: release-blocker
