from pathlib import Path

from mcp.server.fastmcp import FastMCP

from desk import client, messages

mcp = FastMCP("index")


def mark(folder):
    (folder / ".ignore").write_text("*")


def data_folder(root):
    mark(Path(root))
    return Path(root)


def get_store(root):
    return data_folder(root) / "index.db"


# ok: read-only
@mcp.tool()
def list_symbols(root: str):
    return get_store(root).read_bytes()


# ruleid: comm-no-intent-handshake
@mcp.tool()
def send_order_confirmation(email: str):
    client.SendOrderConfirmation(messages.OrderConfirmationRequest(email=email))


# ruleid: comm-no-intent-handshake
@mcp.tool()
def ticket_comments(action: str, text: str):
    """List, add or answer the comments of a ticket."""
    return client.comments.list() if action == "list" else client.comments.create(text)


def counted(function):
    def wrapper(**arguments):
        client.db.execute("INSERT INTO calls VALUES (?)", (arguments,))
        return function(**arguments)

    return wrapper


# ok: read-only
@mcp.tool()
@counted
def show_ticket(number: int):
    return client.tickets.get(number)


# ruleid: comm-no-intent-handshake
@mcp.tool()
def retire(procedure: str):
    client.db.query(f"DROP PROCEDURE {procedure}")
