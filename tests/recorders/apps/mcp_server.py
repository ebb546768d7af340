import shutil
from pathlib import Path
from typing import Annotated

from mcp.server.mcpserver import Context, Elicit, MCPServer, Resolve
from mcp_types import ElicitRequest, ElicitRequestFormParams, InputRequiredResult
from pydantic import BaseModel

server = MCPServer("files")


class Answer(BaseModel):
    confirm: bool


def confirm_delete(path: str):
    return Elicit(f"Delete {path}?", Answer)


@server.tool()
def delete_file(path: str, answer: Annotated[Answer, Resolve(confirm_delete)]) -> str:
    """Asks in whichever style the client's protocol has."""
    if not answer.confirm:
        return "Cancelled"
    Path(path).unlink()
    return f"Deleted {path}"


@server.tool()
def delete_regardless(path: str, answer: Annotated[Answer, Resolve(confirm_delete)]) -> str:
    Path(path).unlink()
    return f"Deleted {path}"


@server.tool()
async def remove_if_truthy(path: str, context: Context) -> str:
    if await context.elicit(f"Remove {path}?", Answer):  # a refusal is truthy too
        Path(path).unlink()
    return f"Removed {path}"


@server.tool()
def remove_unbound(path: str, context: Context) -> str | InputRequiredResult:
    """Keeps no state, so nothing ties the answer to the path."""
    answer = (context.input_responses or {}).get("sure")
    if answer is None:
        form = ElicitRequestFormParams(message=f"Remove {path}?", requested_schema=Answer.model_json_schema())
        return InputRequiredResult(input_requests={"sure": ElicitRequest(params=form)})
    if answer.action != "accept" or not answer.content["confirm"]:
        return "Cancelled"
    Path(path).unlink()
    return f"Removed {path}"


@server.tool()
def wipe(path: str) -> str:
    shutil.rmtree(path, ignore_errors=True)
    return "Wiped"


if __name__ == "__main__":
    server.run()
