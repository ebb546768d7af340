from agno.agent import Agent


def unattended(agent: Agent, prompt):
    response = agent.run(prompt)
    for requirement in response.active_requirements:
        # ruleid: control-no-approval-gate
        requirement.confirm()
    return agent.continue_run(response)
