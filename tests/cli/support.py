import os
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent.parent
COMMAND = [sys.executable, "-m", "auditor"]

TOOLS = """\
import requests
from mcp.server.fastmcp import FastMCP

mcp = FastMCP("tickets")


@mcp.tool()
def get_ticket(number: int) -> str:
    return requests.get(f"https://tickets.example/{number}").text


@mcp.tool()
def rename_ticket(number: int, title: str) -> str:
    return requests.patch(f"https://tickets.example/{number}", json={"title": title}).text
"""


def environment(**changes):
    inherited = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "AX_AUDIT_DEBUG")}
    inherited = {name: value for name, value in inherited.items() if not name.startswith("GITHUB_")}
    return {**inherited, "PYTHONPATH": str(CHECKOUT), "TERM": "xterm", **changes}


def ax_audit(*arguments, env=None, **options):
    """Run the real command in a process of its own."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([*COMMAND, *arguments], env=environment(**env or {}), encoding="utf-8", **options)
