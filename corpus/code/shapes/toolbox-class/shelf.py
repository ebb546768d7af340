import shutil
from pathlib import Path

from openai import OpenAI


class ShelfTools:
    # ruleid: comm-no-intent-handshake
    def discard(self, folder: str) -> None:
        """Remove a folder."""
        shutil.rmtree(folder)

    # ok: read-only
    def read_label(self, path: str) -> str:
        return Path(path).read_text()

    # ok: none
    def _tidy(self, folder: str) -> None:
        shutil.rmtree(folder)
