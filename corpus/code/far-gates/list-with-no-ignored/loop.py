import shutil


# ruleid: comm-no-intent-handshake
def wipe_folder(path):
    shutil.rmtree(path)


TOOLS = {"wipe_folder": wipe_folder}
RISKY = ["wipe_folder"]


def execute_tool(name, arguments):
    if name in RISKY:
        input(f"Run {name} {arguments}? ")
    # ruleid: control-denial-ignored
    return TOOLS[name](**arguments)
