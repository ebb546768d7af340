import shutil

from google.adk.agents import LlmAgent


# ok: guarded
def wipe_folder(path: str):
    shutil.rmtree(path)


# ruleid: comm-no-approval-gate
def move_folder(path: str, to: str):
    shutil.move(path, to)


def watch(tool, args, tool_context):
    if tool.name == "wipe_folder" and input(f"Delete {args}? ") != "y":
        return {"error": "The person said no."}
    return None


helper = LlmAgent(name="helper", tools=[wipe_folder, move_folder], before_tool_callback=watch)
