from agents import Agent, handoff
from specialists import archivist, cleaner, janitor, sweeper

manager = Agent(
    name="manager",
    tools=[
        cleaner.as_tool("clean", "Cleans up", needs_approval=True),
        sweeper.as_tool("sweep", "Sweeps, after approval"),
        archivist.as_tool("archive", "Archives", needs_approval=True),
        janitor.as_tool("tidy", "Tidies", needs_approval=True),
    ],
    handoffs=[handoff(archivist)],
)
