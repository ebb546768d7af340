import requests
from haystack.tools import ComponentTool


class Commenter:
    def run(self, url: str, text: str):
        requests.post(url, json={"body": text})


# ruleid: comm-no-intent-handshake
class CommentTool(ComponentTool):
    def __init__(self):
        super().__init__(component=Commenter(), name="add_comment", description="Comments on an issue")
