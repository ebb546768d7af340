import os
from langgraph.checkpoint.memory import MemorySaver
from langgraph.graph import MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, create_react_agent


# ok: guarded
def paused(path: str):
    os.remove(path)


# ruleid: comm-no-intent-handshake
def unpaused(path: str):
    os.remove(path)


builder = StateGraph(MessagesState)
builder.add_node("tools", ToolNode([paused]))
graph = builder.compile(checkpointer=MemorySaver(), interrupt_before=["tools"])
react = create_react_agent("model", [unpaused])
