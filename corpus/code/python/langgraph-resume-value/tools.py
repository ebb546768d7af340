import os
from langchain_core.tools import tool
from langgraph.types import interrupt


# ruleid: comm-no-approval-gate
@tool
def acts_before_pause(path: str):
    os.remove(path)
    return interrupt(f"Was removing {path} all right?")


# ok: guarded
@tool
def effect_inside_try(path: str):
    try:
        if interrupt(f"Remove {path}?") == "yes":
            os.remove(path)
    except Exception:
        return "failed"
