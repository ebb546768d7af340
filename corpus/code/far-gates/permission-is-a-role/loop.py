import shutil

from roles import Roles


# ruleid: comm-no-intent-handshake
def wipe_folder(path):
    shutil.rmtree(path)


TOOLS = {"wipe_folder": wipe_folder}


def step(reply, roles: Roles):
    for call in reply.tool_calls:
        if not roles.has_permission(call.name):
            continue
        # ruleid: comm-no-intent-handshake
        TOOLS[call.name](**call.arguments)
