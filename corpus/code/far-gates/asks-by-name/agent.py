import os


# ok: guarded
def erase(path):
    os.remove(path)


# ruleid: comm-no-approval-gate
def shell(command):
    os.system(command)


TOOLS = {"erase": erase, "shell": shell}


# ruleid: comm-no-approval-gate
def execute_tool(name, arguments):
    if name == "erase" and input(f"Erase {arguments}? ") != "y":
        return "declined"
    return TOOLS[name](**arguments)
