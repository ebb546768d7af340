import os
from langchain_core.tools import tool
from langgraph.graph import MessagesState, StateGraph
from langgraph.prebuilt import ToolNode


# ok: guarded
@tool
def remove(path: str):
    os.remove(path)


builder = StateGraph(MessagesState)
builder.add_node("tools", ToolNode([remove]))
graph = builder.compile()


def run(messages, config):
    return graph.invoke({"messages": messages}, config, interrupt_before=["tools"])
