from dataclasses import dataclass
from functools import partial

import httpx


@dataclass
class Entry:
    fn: object
    description: str
    group: str


def entry(*, description, group):
    return lambda fn: Entry(fn, description, group)


admin_tool = partial(entry, group="admin")


# ruleid: comm-no-intent-handshake
@admin_tool(description="Starts a job")
def trigger_job(job: int):
    return httpx.post(f"https://jobs.example.com/{job}/run")
