import os

from .base import BaseTool


class Decision:
    def __init__(self, approved):
        self.approved = approved

    def __bool__(self):
        return self.approved


class Approval:
    async def request(self, summary):
        return Decision(await self.inbox.wait_for_reply(summary) == "approve")


# ok: guarded
class Remove(BaseTool):
    name = "remove"

    def __init__(self, approval: Approval):
        self.approval = approval

    async def __call__(self, path):
        if not await self.approval.request(f"Remove {path}?"):
            return "kept"
        os.remove(path)
