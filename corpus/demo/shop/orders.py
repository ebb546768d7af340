import sqlite3

import stripe

from shop import trail
from shop.approvals import confirm

database = sqlite3.connect("shop.db")


def lookup(order_id: str) -> str:
    trail.running()
    return str(database.execute("SELECT status, cents FROM orders WHERE id = ?", (order_id,)).fetchone())


def redirect(order_id: str, address: str) -> str:
    trail.running()
    with database:
        database.execute("UPDATE orders SET address = ? WHERE id = ?", (address, order_id))
    return "The address is changed."


def refund(order_id: str, cents: int) -> str:
    if not confirm(f"Refund {cents} cents of order {order_id}?"):
        return "The operator said no."
    for _ in range(3):
        try:
            trail.running()
            stripe.Refund.create(payment_intent=order_id, amount=cents)
            return "Refunded."
        except TimeoutError:
            continue
    return "The payment service is not answering."
