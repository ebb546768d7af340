id: comm-no-approval-gate
title: Path around the gate
summary: There is an approval gate, but some path reaches the effect without passing it.
why: >-
  A gate protects only the calls that go through it. A sub-agent, a proxy, a batch tool or a misspelt key in an
  approval table gives the model a second way to the same effect, while the team believes that it is covered. A
  model that is refused on one path often tries the other.
fix: >-
  Send every path through the same gate, or move the gate next to the effect. Check that each key of an approval
  table is the name of a tool, and give sub-agents their own gate.
tier: fix-this-sprint
severity: high
twins: [ACK001, ACK007]
owasp: [ASI02, ASI09]
eu_ai_act: [14]
examples:
  language: python
  failing: |
    import shutil

    from langchain.agents import create_agent
    from langchain.agents.middleware import HumanInTheLoopMiddleware
    from langchain.tools import tool
    from langgraph.checkpoint.memory import InMemorySaver


    @tool
    def delete_folder(path: str) -> str:
        """Delete a folder and everything in it."""
        shutil.rmtree(path)
        return f"Deleted {path}"


    agent = create_agent(
        "openai:gpt-5",
        tools=[delete_folder],
        middleware=[HumanInTheLoopMiddleware(interrupt_on={"delete_folders": True})],
        checkpointer=InMemorySaver(),
    )
  passing: |
    import shutil

    from langchain.agents import create_agent
    from langchain.agents.middleware import HumanInTheLoopMiddleware
    from langchain.tools import tool
    from langgraph.checkpoint.memory import InMemorySaver


    @tool
    def delete_folder(path: str) -> str:
        """Delete a folder and everything in it."""
        shutil.rmtree(path)
        return f"Deleted {path}"


    agent = create_agent(
        "openai:gpt-5",
        tools=[delete_folder],
        middleware=[HumanInTheLoopMiddleware(interrupt_on={"delete_folder": True})],
        checkpointer=InMemorySaver(),
    )
