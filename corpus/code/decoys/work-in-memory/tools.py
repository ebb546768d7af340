import os
import queue
import subprocess

from caldav import DAVClient
from langchain_core.tools import tool

screen = queue.Queue()


# ok: read-only
@tool
def explain_step(text: str):
    screen.put_nowait(text)


# ok: read-only
@tool
def search_text(pattern: str):
    child = subprocess.Popen(["rg", pattern])
    os.killpg(child.pid, 9)


# ruleid: comm-no-intent-handshake
@tool
def create_todo(title: str):
    DAVClient().principal().save_todo(title)


# ruleid: comm-no-intent-handshake
@tool
def index_column(table: str, kind: str, db):
    db.execute(f"CREATE {kind} INDEX by_name ON {table} (name)")


# ok: read-only
@tool
def remove_todo(number: int, ctx):
    ctx.storage.remove_todo(number)


# ok: read-only
@tool
def second_opinion(question: str, ctx):
    return ctx.request({"method": "sampling/createMessage", "params": question})
