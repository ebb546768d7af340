from agents import Runner


async def unattended(agent, prompt):
    result = await Runner.run(agent, prompt)
    state = result.to_state()
    for item in result.interruptions:
        # ruleid: control-no-approval-gate
        state.approve(item, always_approve=True)
    return await Runner.run(agent, state)


async def attended(agent, prompt):
    result = await Runner.run(agent, prompt)
    state = result.to_state()
    for item in result.interruptions:
        if input(f"Run {item.name} {item.arguments}? ") == "y":
            # ok: none
            state.approve(item)
        else:
            state.reject(item)
    return await Runner.run(agent, state)
