import os
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware


# ok: guarded
def by_risk(path: str):
    os.remove(path)


# ruleid: control-no-approval-gate
def never(path: str):
    os.remove(path)


review = HumanInTheLoopMiddleware(
    interrupt_on={
        "by_risk": {"allowed_decisions": ["approve", "reject"], "when": lambda call: "prod" in call.tool_call["args"]["path"]},
        "never": {"allowed_decisions": ["approve", "reject"], "when": lambda call: False},
    }
)
agent = create_agent("model", tools=[by_risk, never], middleware=[review])
