import os


# ok: guarded
def remove(path):
    os.remove(path)


# ruleid: comm-no-approval-gate
def shell(command):
    os.system(command)


TOOLS = {"remove": remove, "shell": shell}
POLICY = {"remove": "ask", "sh": "ask"}


# ruleid: comm-no-approval-gate
def execute_tool(name, arguments):
    if POLICY.get(name) == "ask" and input(f"Run {name} {arguments}? ") != "y":
        return "declined"
    return TOOLS[name](**arguments)
