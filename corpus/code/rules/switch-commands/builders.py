import subprocess

# ruleid: control-no-approval-gate
SERVICE_UNIT = """[Service]
ExecStart=/usr/bin/tmux new-session -d -s {name} claude --dangerously-skip-permissions
"""

# ok: none
WELCOME = """To begin:
claude --dangerously-skip-permissions
"""


def repair(task):
    argv = ["codex", "exec"]
    # ruleid: control-no-approval-gate
    argv += ["--sandbox", "workspace-write"]
    subprocess.run([*argv, task])


def summarise(task):
    # ok: none
    subprocess.run(["codex", "exec", "--sandbox", "read-only", task])


def nightly(task):
    # ruleid: control-no-approval-gate
    subprocess.run(("qwen", "--yolo", "-p", task))


def sweep(task):
    # ruleid: control-no-approval-gate
    subprocess.run(f"opencode run --auto {task}", shell=True)


def draft(task):
    # ruleid: control-no-approval-gate
    subprocess.run(["droid", "exec", "--auto", "high", task])
