import os
from langchain_core.tools import tool
from langgraph.types import interrupt


# ok: guarded
@tool
def checked(path: str):
    if interrupt({"delete": path}) == "yes":
        os.remove(path)


# ruleid: control-denial-ignored
@tool
def ignored(path: str):
    interrupt({"delete": path})
    os.remove(path)


# ruleid: control-denial-ignored
@tool
def no_is_truthy(path: str):
    if interrupt(f"Delete {path}? Answer yes or no"):
        os.remove(path)


# ruleid: control-denial-ignored
@tool
def swallowed(path: str):
    try:
        if interrupt({"delete": path}) != "yes":
            return "kept"
    except Exception:
        pass
    os.remove(path)


# ok: guarded
@tool
def inside_try(path: str):
    try:
        if interrupt({"delete": path}) == "yes":
            os.remove(path)
    except Exception:
        return "failed"
