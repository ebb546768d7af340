import os
from smolagents import CodeAgent, InferenceClientModel, Tool, ToolCallingAgent, tool


# ruleid: comm-no-intent-handshake
@tool
def remove(path: str) -> str:
    os.remove(path)


# ok: guarded
class Shell(Tool):
    name = "shell"

    def forward(self, command: str):
        if input(f"Run {command}? ").lower() in ("y", "yes"):
            return os.system(command)


def review(step):
    input(f"Was {step.tool_calls} all right? ")


caller = ToolCallingAgent(tools=[remove, Shell()], model=InferenceClientModel(), step_callbacks=[review])


# ruleid: comm-no-intent-handshake
coder = CodeAgent(tools=[], model=InferenceClientModel())
