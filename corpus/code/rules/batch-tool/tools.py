import os
from agents import function_tool


def delete(path):
    os.remove(path)


# ok: guarded
@function_tool(needs_approval=True)
def delete_one(path: str):
    delete(path)


# ruleid: comm-no-approval-gate
@function_tool
def delete_many(paths: list[str]):
    for path in paths:
        delete(path)
