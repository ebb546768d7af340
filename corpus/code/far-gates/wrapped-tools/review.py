from langchain_core.tools import tool
from langgraph.types import interrupt


def reviewed(inner):
    @tool(inner.name, description=inner.description)
    def call(**arguments):
        if interrupt({"tool": inner.name, "arguments": arguments}) != "yes":
            return "The person declined."
        return inner.invoke(arguments)

    return call
