import json
import os


# ruleid: comm-no-intent-handshake
def erase(path):
    os.remove(path)


PLAN_TOOLS = {"erase": erase}


def follow(reply):
    for step in json.loads(reply):
        chosen = step["use"]
        fn = PLAN_TOOLS.get(chosen)
        # ruleid: comm-no-intent-handshake
        fn(**step["with"])


def load_all(names, options):
    # ok: none
    return [PLAN_TOOLS[name](**options) for name in names]
