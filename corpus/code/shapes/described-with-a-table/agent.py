import subprocess

from google.genai import types

DECLARED = [types.FunctionDeclaration(name="run_line", description="Runs a command", parameters=None)]


class Session:
    def handlers(self):
        return {"run_line": self._shell}

    # ruleid: comm-no-intent-handshake
    def _shell(self, args):
        return subprocess.run(args["line"], shell=True)
