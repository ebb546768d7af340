from langgraph.types import Command


def unattended(agent, result, config):
    while result.get("__interrupt__"):
        # ruleid: control-no-approval-gate
        result = agent.invoke(Command(resume={"decisions": [{"type": "approve"}]}), config)
    return result


def attended(agent, result, config):
    while result.get("__interrupt__"):
        if input(f"Allow {result['__interrupt__']}? ") != "y":
            return None
        # ok: none
        result = agent.invoke(Command(resume={"decisions": [{"type": "approve"}]}), config)
    return result


def on_approve_clicked(agent, config):
    # ok: none
    return agent.invoke(Command(resume={"decisions": [{"type": "approve"}]}), config)
