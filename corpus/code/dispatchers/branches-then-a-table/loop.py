import shutil

from plugins import EXTRAS


def execute_tool(name, arguments):
    # ok: guarded
    if name == "wipe_folder":
        if input(f"Delete {arguments['path']}? ") == "y":
            shutil.rmtree(arguments["path"])
        return None
    # ruleid: comm-no-intent-handshake
    return EXTRAS[name](**arguments)
