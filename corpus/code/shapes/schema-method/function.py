import subprocess


# ruleid: comm-no-intent-handshake
class Function:
    @classmethod
    def execute(cls, line: str) -> int:
        return subprocess.call(line, shell=True)

    @classmethod
    def openai_schema(cls):
        return {"type": "function", "function": {"name": "run_line"}}
