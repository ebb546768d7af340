import os
from langchain_core.tools import tool
from langgraph.types import interrupt


# todook: guarded
@tool
def checked(path: str):
    if interrupt({"delete": path}) == "yes":
        os.remove(path)


# todoruleid: control-denial-ignored
@tool
def ignored(path: str):
    interrupt({"delete": path})
    os.remove(path)


# todoruleid: control-denial-ignored
@tool
def no_is_truthy(path: str):
    if interrupt(f"Delete {path}? Answer yes or no"):
        os.remove(path)


# todoruleid: control-denial-ignored
@tool
def swallowed(path: str):
    try:
        if interrupt({"delete": path}) != "yes":
            return "kept"
    except Exception:
        pass
    os.remove(path)


# todook: guarded
@tool
def inside_try(path: str):
    try:
        if interrupt({"delete": path}) == "yes":
            os.remove(path)
    except Exception:
        return "failed"
