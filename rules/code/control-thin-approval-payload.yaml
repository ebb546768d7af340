id: control-thin-approval-payload
title: Prompt does not say what will happen
summary: A person is asked, but the question shows none of the action's arguments.
why: >-
  "Are you sure?" reads the same for a harmless call and a harmful one. People learn to answer yes, and the approval
  is not tied to any particular action.
fix: Put the action, its target and the values that matter into the question.
tier: backlog
severity: low
twins: [ACK003]
owasp: [ASI09]
eu_ai_act: [13, 14]
examples:
  language: python
  failing: |
    import stripe
    from langchain_core.tools import tool
    from langgraph.types import interrupt


    @tool
    def refund_order(charge_id: str, cents: int) -> str:
        """Refund a customer's charge."""
        if interrupt("Are you sure?") != "yes":
            return "Not refunded."
        return stripe.Refund.create(charge=charge_id, amount=cents).id
  passing: |
    import stripe
    from langchain_core.tools import tool
    from langgraph.types import interrupt


    @tool
    def refund_order(charge_id: str, cents: int) -> str:
        """Refund a customer's charge."""
        if interrupt(f"Refund {cents} cents of the charge {charge_id}?") != "yes":
            return "Not refunded."
        return stripe.Refund.create(charge=charge_id, amount=cents).id
