import stripe
from mcp.server.fastmcp import FastMCP


class Accounts:
    def __init__(self, client):
        self.client = client

    def close(self, user):
        return self._finish(user)

    def _finish(self, user):
        return self.client.users.delete(user)


def register(mcp: FastMCP, client):
    accounts = Accounts(client)

    # ruleid: comm-no-intent-handshake
    @mcp.tool()
    def offboard(user: str):
        return accounts.close(user)

    # ok: read-only
    @mcp.tool()
    def people():
        return client.users.list()

    # ruleid: comm-no-intent-handshake
    @mcp.tool()
    def make_good(charge: str):
        return stripe.Refund.create(charge=charge)
