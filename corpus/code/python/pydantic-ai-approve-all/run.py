def resume(agent, result):
    from pydantic_ai import DeferredToolRequests

    assert isinstance(result.output, DeferredToolRequests)
    # ruleid: control-no-approval-gate
    answers = result.output.build_results(approve_all=True)
    return agent.run_sync(message_history=result.all_messages(), deferred_tool_results=answers)
