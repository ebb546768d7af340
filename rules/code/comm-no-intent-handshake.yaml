id: comm-no-intent-handshake
title: Action without approval
summary: A tool or dispatcher can change something, and nobody is told or asked first.
why: >-
  A model picks the tool and its arguments from text that anyone may have written: a ticket, a web page, another
  tool's result. With no pause between that choice and the effect, a misunderstanding or an injected instruction
  becomes a payment, a deletion or a command, and the person finds out afterwards.
fix: >-
  Say what is about to happen and wait for a person's yes before the effect. Use the framework's approval switch
  where it has one. In a hand-written dispatcher, gate on the tool's risk metadata, so that reads stay quick.
tier: fix-this-sprint
severity: high
twins: [ACK001]
owasp: [ASI02, ASI09]
eu_ai_act: [14]
examples:
  language: python
  failing: |
    import stripe
    from agents import Agent, function_tool


    @function_tool
    def refund_order(charge_id: str, cents: int) -> str:
        """Refund a customer's charge."""
        return stripe.Refund.create(charge=charge_id, amount=cents).id


    agent = Agent(name="Support", tools=[refund_order])
  passing: |
    import stripe
    from agents import Agent, function_tool


    @function_tool(needs_approval=True)
    def refund_order(charge_id: str, cents: int) -> str:
        """Refund a customer's charge."""
        return stripe.Refund.create(charge=charge_id, amount=cents).id


    agent = Agent(name="Support", tools=[refund_order])
