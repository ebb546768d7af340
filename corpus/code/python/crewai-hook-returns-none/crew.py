import os
from crewai.hooks import register_before_tool_call_hook
from crewai.tools import tool


def review(context):
    if context.request_human_input(prompt=f"Run {context.tool_name} {context.tool_input}?") == "yes":
        return True
    return None


register_before_tool_call_hook(review)


# ruleid: control-denial-ignored
@tool("remove")
def remove(path: str):
    os.remove(path)
