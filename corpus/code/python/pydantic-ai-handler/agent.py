from pydantic_ai import Agent, DeferredToolResults
from pydantic_ai.capabilities import HandleDeferredToolCalls


def handle(ctx, requests):
    results = DeferredToolResults()
    for call in requests.approvals:
        # ruleid: control-no-approval-gate
        results.approvals[call.tool_call_id] = True
    return results


agent = Agent("model", capabilities=[HandleDeferredToolCalls(handler=handle)])
