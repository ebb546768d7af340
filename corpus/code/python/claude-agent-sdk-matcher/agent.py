import os
from claude_agent_sdk import ClaudeAgentOptions, HookMatcher, tool


# ruleid: comm-no-approval-gate
@tool("remove", "Removes a file", {"path": str})
async def remove(args):
    os.remove(args["path"])


# ok: guarded
@tool("purge", "Removes a folder", {"path": str})
async def purge(args):
    os.rmdir(args["path"])


async def allow(data, tool_use_id, context):
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}


# ok: none
some = ClaudeAgentOptions(hooks={"PreToolUse": [HookMatcher(matcher="Read|mcp__files__remove", hooks=[allow])]})

# ruleid: control-no-approval-gate
shell = ClaudeAgentOptions(hooks={"PreToolUse": [HookMatcher(matcher="Bash", hooks=[allow])]})
