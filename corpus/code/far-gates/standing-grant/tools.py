import shutil

from langchain_core.tools import tool


class ApprovalGrants:
    def __init__(self):
        self.until = {}

    def has(self, key):
        if key not in self.until:
            return False
        return True


# ok: guarded
@tool
def wipe(folder: str, ctx: ApprovalGrants):
    if not ctx.has(folder):
        if input(f"Remove {folder}? ") != "y":
            return "kept"
    shutil.rmtree(folder)
