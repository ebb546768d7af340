import os
from typing import Annotated
from mcp.server import MCPServer
from mcp.server.mcpserver import Context, Elicit, ElicitationResult, Resolve
from mcp.types import ElicitRequest, ElicitRequestFormParams, InputRequiredResult
from pydantic import BaseModel

app = MCPServer("files")


class Confirm(BaseModel):
    ok: bool


def ask(path: str):
    return Elicit(f"Delete {path}?", Confirm)


def assume(path: str):
    return Confirm(ok=True)


def question(path):
    form = ElicitRequestFormParams(message=f"Delete {path}?", requested_schema=Confirm.model_json_schema())
    return InputRequiredResult(input_requests={"confirm": ElicitRequest(params=form)})


# ruleid: comm-no-intent-handshake
@app.tool()
def plain(path: str):
    os.remove(path)


# ok: guarded
@app.tool()
def resolved(path: str, answer: Annotated[Confirm, Resolve(ask)]):
    if answer.ok:
        os.remove(path)


# ruleid: control-denial-ignored
@app.tool()
def unread(path: str, answer: Annotated[ElicitationResult[Confirm], Resolve(ask)]):
    os.remove(path)


# ruleid: control-denial-ignored
@app.tool()
def accepted_value_unread(path: str, answer: Annotated[Confirm, Resolve(ask)]):
    os.remove(path)


# ruleid: comm-no-intent-handshake
@app.tool()
def never_asks(path: str, answer: Annotated[Confirm, Resolve(assume)]):
    if answer.ok:
        os.remove(path)


# ok: guarded
@app.tool()
def retried(path: str, ctx: Context):
    reply = (ctx.input_responses or {}).get("confirm")
    if reply is None:
        return question(path)
    if reply.action == "accept" and reply.content["ok"]:
        os.remove(path)


# ruleid: control-denial-ignored
@app.tool()
def any_retry(path: str, ctx: Context):
    if not ctx.input_responses:
        return question(path)
    os.remove(path)
