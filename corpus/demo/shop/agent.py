"""Carries out the tool calls that the model makes."""

from shop import customers, orders


def handle_tool_call(name: str, arguments: dict) -> str:
    match name:
        case "lookup_order":
            return orders.lookup(arguments["order_id"])
        case "refund_order":
            return orders.refund(arguments["order_id"], arguments["cents"])
        case "change_address":
            return orders.redirect(arguments["order_id"], arguments["address"])
        case "email_customer":
            return customers.write_to(arguments["email"], arguments["text"])
        case "close_account":
            return customers.close(arguments["customer_id"])
    return f"There is no tool named {name}."
