import os
from langchain.tools import tool


# ok: guarded
@tool
def remove(path: str):
    os.remove(path)


# ruleid: comm-no-approval-gate
@tool
def shell(command: str):
    os.system(command)
