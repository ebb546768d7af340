from agents import Runner
from manager import manager
from specialists import janitor


async def chat(prompt):
    return await Runner.run(manager, prompt)


def nightly():
    return Runner.run_sync(janitor, "Tidy up")
