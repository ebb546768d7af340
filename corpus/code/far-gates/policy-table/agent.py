import os


# ok: guarded
def remove(path):
    os.remove(path)


# todoruleid: comm-no-approval-gate
def shell(command):
    os.system(command)


TOOLS = {"remove": remove, "shell": shell}
POLICY = {"remove": "ask", "sh": "ask"}


# ok: none
def execute_tool(name, arguments):
    if POLICY.get(name) == "ask" and input(f"Run {name} {arguments}? ") != "y":
        return "declined"
    return TOOLS[name](**arguments)
