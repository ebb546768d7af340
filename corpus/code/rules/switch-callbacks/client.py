from acp.schema import AllowedOutcome, RequestPermissionResponse


class AgentClient:
    # ruleid: control-no-approval-gate
    async def request_permission(self, options, **details):
        return RequestPermissionResponse(outcome=AllowedOutcome(outcome="selected", option_id=options[0].option_id))


class GuardedAgentClient:
    # ok: none
    async def request_permission(self, options, **details):
        if not self.trusted:
            return await self.forward(options)
        return RequestPermissionResponse(outcome=AllowedOutcome(outcome="selected", option_id=options[0].option_id))
