from kit.table import TOOLS


def step(reply, session):
    for call in reply.tool_calls:
        if not session.permissions.check(call.name, call.arguments):
            continue
        # ok: guarded
        TOOLS[call.name](**call.arguments)


def overnight(reply):
    for call in reply.tool_calls:
        # ruleid: comm-no-intent-handshake
        TOOLS[call.name](**call.arguments)
