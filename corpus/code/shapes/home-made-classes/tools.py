import os
from abc import ABC


class Tool(ABC):
    name: str
    description: str
    parameters: dict


# ruleid: comm-no-intent-handshake
class Shell(Tool):
    name = "shell"
    description = "Runs a command"

    def execute(self, command):
        return os.system(command)


# ruleid: comm-no-intent-handshake
class Remove(Tool):
    name = "remove"
    description = "Removes a file"

    def __call__(self, path):
        os.remove(path)


# ok: read-only
class Size(Tool):
    name = "size"
    description = "Measures a file"

    def _run(self, path):
        return os.path.getsize(path)


# ok: none
class Migration:
    def execute(self):
        os.remove("old.db")
