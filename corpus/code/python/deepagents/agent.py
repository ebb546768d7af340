import os
from deepagents import create_deep_agent


# ok: guarded
def inherited(path: str):
    os.remove(path)


# ruleid: comm-no-approval-gate
def replaced(path: str):
    os.remove(path)


cleaner = {"name": "cleaner", "tools": [replaced], "interrupt_on": {"write_file": True, "edit_file": True}}
agent = create_deep_agent(
    tools=[inherited, replaced],
    subagents=[cleaner],
    interrupt_on={"inherited": True, "replaced": True, "write_file": True, "edit_file": True, "execute": True},
)
