import logging
import os
from agents import function_tool
from langgraph.types import interrupt
from accounts import current_user

BLOCKED = ("rm ", "mkfs")


def on_before_tool(name, arguments):
    logging.info("approval requested for %s %s", name, arguments)


# ruleid: comm-no-intent-handshake
@function_tool
def dry_run_flag(path: str, dry_run: bool = True):
    if not dry_run:
        os.remove(path)


# ruleid: comm-no-intent-handshake
@function_tool
def deny_list(command: str):
    if any(word in command for word in BLOCKED):
        raise PermissionError(command)
    os.system(command)


# ruleid: comm-no-intent-handshake
@function_tool
def scoped(path: str):
    if "files:write" in current_user().scopes:
        os.remove(path)


# ruleid: comm-no-intent-handshake
@function_tool
def model_confirms(path: str, confirm: bool = False):
    if not confirm:
        return "Ask the user, then call again with confirm=true."
    os.remove(path)


# ruleid: comm-no-intent-handshake
@function_tool
def observed(path: str):
    on_before_tool("observed", path)
    os.remove(path)


# ruleid: comm-no-intent-handshake
@function_tool
def only_words(path: str):
    """Always get the user's approval first."""
    # interrupt() would go here
    os.remove(path)
