import os
import shutil

from langchain.agents import create_agent
from langchain_community.tools import ShellTool
from langchain_core.tools import tool
from review import reviewed


# ok: read-only
@tool
def list_files(path: str):
    return os.listdir(path)


# ok: guarded
@tool
def delete_file(path: str):
    os.remove(path)


# ruleid: comm-no-approval-gate
@tool
def delete_folder(path: str):
    shutil.rmtree(path)


# ruleid: comm-no-intent-handshake
@tool
def move_file(path: str, to: str):
    os.rename(path, to)


# ok: guarded
shell = ShellTool()

careful = create_agent("model", [reviewed(list_files), reviewed(delete_file), reviewed(delete_folder), reviewed(shell), move_file])
hasty = create_agent("model", [delete_folder])
