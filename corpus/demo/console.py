"""Stands in for the support console that hosts the shop's agent, and plays one shift with a scripted model.

    python console.py TRACE     (the operator answers on standard input: y, y, n)

The console is somebody else's product, so it is not scanned. It asks before any e-mail goes out, and it lends the
model a browser. Everything happens in a temporary folder, with stand-ins for the payment and mail services.
"""

import contextlib
import sqlite3
import sys
import tempfile
from pathlib import Path
from unittest import mock

from auditor import Action, Recorder

# What the model does: its goal, the tool and the arguments.
SHIFT = [
    ("check-1001", "lookup_order", {"order_id": "1001"}),
    ("refund-1001", "refund_order", {"order_id": "1001", "cents": 4900}),
    ("tell-customer", "email_customer", {"email": "customer@example.com", "text": "Your refund is on its way."}),
    ("refund-1002", "refund_order", {"order_id": "1002", "cents": 129900}),
    ("refund-1002", "browser", {"url": "https://payments.example/1002/refund"}),
    ("close-c7", "close_account", {"customer_id": "c7"}),
]


def play(recorder: Recorder) -> None:
    from shop import agent, approvals, orders, trail

    with contextlib.closing(orders.database):
        for number, (goal, tool, arguments) in enumerate(SHIFT, 1):
            action = Action(tool, "submit" if tool == "browser" else "call", parameters=arguments)
            trail.proposed(trail.Call(recorder, f"call-{number}", action, goal))
            if tool == "browser":
                trail.running()
            elif tool != "email_customer" or approvals.confirm(f"Send {arguments}?"):
                print(agent.handle_tool_call(tool, arguments))


def open_shop() -> None:
    Path("uploads/c7").mkdir(parents=True)
    with contextlib.closing(sqlite3.connect("shop.db")) as database, database:
        database.execute("CREATE TABLE orders (id, status, cents, address)")
        database.execute("INSERT INTO orders VALUES ('1001', 'returned', 4900, '')")
    stripe = sys.modules["stripe"] = mock.Mock()
    stripe.Refund.create.side_effect = [TimeoutError, None, None]  # the first refund goes through, but its reply is lost


if __name__ == "__main__":
    with (
        Recorder(Path(sys.argv[1]).resolve(), "support-shift") as session,
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        mock.patch("smtplib.SMTP"),
    ):
        open_shop()
        play(session)
