import os
import subprocess
from agents import function_tool
from rich.prompt import Confirm


# ruleid: comm-no-approval-gate
@function_tool
def forced(path: str, force: bool = False):
    if force or Confirm.ask(f"Delete {path}?"):
        os.remove(path)


# ruleid: control-denial-ignored
@function_tool
def dropped(path: str):
    Confirm.ask(f"Delete {path}?")
    os.remove(path)


# ruleid: control-denial-ignored
@function_tool
def error_is_yes(path: str):
    try:
        approved = Confirm.ask(f"Delete {path}?")
    except EOFError:
        approved = True
    if approved:
        os.remove(path)


async def ask_later(question):
    return Confirm.ask(question)


# ruleid: control-denial-ignored
@function_tool
async def not_awaited(path: str):
    if ask_later(f"Delete {path}?"):
        os.remove(path)


# ruleid: control-action-changed
@function_tool
def changed(command: str, flags: str):
    if Confirm.ask(f"Run {command}?"):
        command = f"{command} {flags}"
        subprocess.run(command, shell=True)


# ok: guarded
@function_tool
def changed_first(command: str, flags: str):
    command = f"{command} {flags}"
    if Confirm.ask(f"Run {command}?"):
        subprocess.run(command, shell=True)


# ruleid: control-thin-approval-payload
@function_tool
def thin(command: str):
    if Confirm.ask("Continue?"):
        subprocess.run(command, shell=True)
