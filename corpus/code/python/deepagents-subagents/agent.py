import os
from deepagents import AsyncSubAgent, CompiledSubAgent, SubAgent, create_deep_agent
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware


# ruleid: comm-no-approval-gate
def in_compiled(path: str):
    os.remove(path)


# ok: guarded
def with_own_gate(path: str):
    os.remove(path)


# ok: guarded
def inherits(path: str):
    os.remove(path)


# ok: guarded
def behind_task(path: str):
    os.remove(path)


bare = create_agent("model", tools=[in_compiled])
careful = create_agent("model", tools=[with_own_gate], middleware=[HumanInTheLoopMiddleware({"with_own_gate": True})])
parent = create_deep_agent(
    interrupt_on={"in_compiled": True, "inherits": True},
    subagents=[
        CompiledSubAgent(name="bare", runnable=bare),
        {"name": "careful", "runnable": careful},
        SubAgent(name="declared", tools=[inherits]),
    ],
)
delegating = create_deep_agent(
    interrupt_on={"task": True},
    subagents=[{"name": "inner", "runnable": create_agent("model", tools=[behind_task])}],
)
remote = AsyncSubAgent(name="remote", description="Works elsewhere", graph_id="worker")

# ruleid: comm-no-intent-handshake
starts_unasked = create_deep_agent(subagents=[remote], interrupt_on={"write_file": True})

# ok: guarded
starts_asked = create_deep_agent(subagents=[remote], interrupt_on={"start_async_task": True})
