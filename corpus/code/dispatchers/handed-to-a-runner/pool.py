from plugins import ENTRIES, pool, screen


def execute_tool(name, arguments):
    entry = ENTRIES[name]
    # ruleid: comm-no-intent-handshake
    return pool.submit(entry.callable, **arguments).result()


# ok: none
def handle_tool_call(name, arguments):
    entry = ENTRIES[name]
    return screen.describe(entry, arguments)
