from claude_agent_sdk import ClaudeAgentOptions, PermissionResultAllow, PermissionResultDeny


async def ask(name, arguments, context):
    if input(f"Run {name} {arguments}? ") == "y":
        return PermissionResultAllow()
    return PermissionResultDeny(message="declined")


async def allow(name, arguments, context):
    return PermissionResultAllow()


# ruleid: control-no-approval-gate
bypass = ClaudeAgentOptions(permission_mode="bypassPermissions")


# ruleid: control-no-approval-gate
edits = ClaudeAgentOptions(permission_mode="acceptEdits")


# ruleid: control-no-approval-gate
auto = ClaudeAgentOptions(permission_mode="auto")


# ruleid: control-no-approval-gate
shell = ClaudeAgentOptions(allowed_tools=["Read", "Bash"])


# ruleid: control-no-approval-gate
stamped = ClaudeAgentOptions(can_use_tool=allow)


# ok: none
asking = ClaudeAgentOptions(permission_mode="default", can_use_tool=ask, allowed_tools=["Read", "Grep"])


# ok: none
denying = ClaudeAgentOptions(permission_mode="dontAsk")


# ok: none
planning = ClaudeAgentOptions(permission_mode="plan")
