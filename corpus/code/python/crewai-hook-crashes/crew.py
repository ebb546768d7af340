import os
from crewai.hooks import before_tool_call
from crewai.tools import tool


@before_tool_call
def review(context):
    if context.request_human_input(prompt=f"Run {context.tool_name} {context.tool_input}?") != "yes":
        raise PermissionError("declined")


# ruleid: control-denial-ignored
@tool("remove")
def remove(path: str):
    os.remove(path)
