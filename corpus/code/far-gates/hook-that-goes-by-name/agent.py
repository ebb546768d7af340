import shutil

from strands import Agent, tool
from strands.hooks import BeforeToolCallEvent, HookProvider


# ok: guarded
@tool
def wipe_folder(path: str):
    shutil.rmtree(path)


# ruleid: comm-no-approval-gate
@tool
def move_folder(path: str, to: str):
    shutil.move(path, to)


class Watch(HookProvider):
    def __init__(self, watched=None):
        self.watched = set(watched or ["wipe_folder"])

    def register_hooks(self, registry):
        registry.add_callback(BeforeToolCallEvent, self.pause)

    def pause(self, event: BeforeToolCallEvent):
        if event.tool_use["name"] in self.watched and event.interrupt("go", reason=event.tool_use) != "y":
            event.cancel_tool = "The person said no."


helper = Agent(tools=[wipe_folder, move_folder], hooks=[Watch()])
