import os
from crewai.hooks import register_before_tool_call_hook
from crewai.tools import tool


# ruleid: control-denial-ignored
@tool("remove")
def remove(path: str):
    os.remove(path)


def review(context):
    return 1 if context.request_human_input(prompt=f"Run {context.tool_input}?") == "y" else 0


register_before_tool_call_hook(review)
