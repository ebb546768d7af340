import requests
from toolbox import BaseTool, activity


class TicketTool(BaseTool):
    # ruleid: comm-no-intent-handshake
    @activity(config={"description": "Removes a ticket"})
    def drop(self, params):
        requests.delete(f"https://desk.example/tickets/{params['id']}")

    # ok: read-only
    @activity(config={"description": "Shows a ticket"})
    def show(self, params):
        return requests.get(f"https://desk.example/tickets/{params['id']}").text
