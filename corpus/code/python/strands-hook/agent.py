import os
from strands import Agent, tool
from strands.hooks import BeforeToolCallEvent, HookProvider


class Review(HookProvider):
    def register_hooks(self, registry):
        registry.add_callback(BeforeToolCallEvent, self.review)

    def review(self, event: BeforeToolCallEvent):
        if event.interrupt("review", reason=event.tool_use) != "y":
            event.cancel_tool = "declined"


# ok: guarded
@tool
def remove(path: str):
    os.remove(path)


agent = Agent(tools=[remove], hooks=[Review()])
