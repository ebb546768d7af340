import os
from langgraph.prebuilt import create_react_agent


# ok: guarded
def before_tools(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
def before_model(path: str):
    os.remove(path)


first = create_react_agent("model", [before_tools], interrupt_before=["tools"])
second = create_react_agent("model", [before_model], interrupt_before=["agent"])
