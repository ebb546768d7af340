import os
from agents import function_tool
from approval import Outcome, confirmed, decide, refusal, require

ASK_FIRST = os.environ.get("ASK_FIRST", "true") == "true"
SAFE_MODE = os.environ.get("SAFE_MODE", "false") == "true"


# ok: guarded
@function_tool
def by_outcome(path: str):
    if decide(f"Delete {path}? ") is Outcome.APPROVED:
        os.remove(path)


# ruleid: control-denial-ignored
@function_tool
def outcome_is_truthy(path: str):
    if decide(f"Delete {path}? "):
        os.remove(path)


# ok: guarded
@function_tool
def by_error(path: str):
    if error := refusal(f"Delete {path}? "):
        return error
    os.remove(path)


# ok: guarded
@function_tool
@confirmed
def by_decorator(path: str):
    os.remove(path)


# ok: guarded
@function_tool
def on_by_default(path: str):
    if ASK_FIRST:
        require(f"Delete {path}? ")
    os.remove(path)


# ruleid: comm-no-approval-gate
@function_tool
def off_by_default(path: str):
    if SAFE_MODE:
        require(f"Delete {path}? ")
    os.remove(path)
