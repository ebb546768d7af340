from agent_kit import Assistant


# ruleid: control-no-approval-gate
unattended = Assistant(model="m", tools=[], auto_approve=True)


# ok: none
attended = Assistant(model="m", tools=[], auto_approve=False)


# ok: none
HELP = "Pass auto_approve=True to run without questions."
