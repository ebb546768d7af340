import os

from agents import function_tool


# ruleid: comm-no-approval-gate
@function_tool
def delete(ctx, path: str):
    if ctx.context.settings.confirm_deletes and input(f"Delete {path}? ") != "y":
        return "kept"
    os.remove(path)


# ok: guarded
@function_tool
def move(ctx, path: str, target: str):
    if ctx.context.settings.confirm_moves and input(f"Move {path}? ") != "y":
        return "kept"
    os.rename(path, target)
