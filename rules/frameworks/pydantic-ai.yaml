name: pydantic-ai
title: Pydantic AI
python:
  fix: Set `requires_approval=True` on the tool, and answer the `DeferredToolRequests` with a person's decision.
  follow_up: Add `DeferredToolRequests` to the agent's `output_type`, ask a person, and run again with `DeferredToolResults`.
  triggers: [ToolApproved, DeferredToolResults, pydantic_ai.mcp, tool_execute]
  tools:
    - calls:
        - pydantic_ai:Agent.tool|Agent.tool_plain|FunctionToolset.tool|FunctionToolset.tool_plain|FunctionToolset.add_function|Tool
        - "?:agent.tool|tool_plain|toolset.tool"
      handler: ["0", function, func]
      name: [name]
      approval: [requires_approval]
      switch: requires_approval=True
    # No switch, since older releases lack the option
    - {calls: ["pydantic_ai:Tool.from_schema"], handler: ["0", function], name: [name, "1"], approval: [requires_approval]}
    - calls: ["pydantic_ai:MCPToolset|MCPServerStdio|MCPServerSSE|MCPServerStreamableHTTP|MCPServerHTTP|FastMCPToolset|load_mcp_toolsets|load_mcp_servers"]
      effect: any
      remote: true
      fix: Give the agent the server's `approval_required()`, and answer the `DeferredToolRequests` with a person's decision.
  agents:
    - {calls: ["pydantic_ai:Agent"], tools: [tools, toolsets, mcp_servers], hooks_in: [capabilities], decorates: true}
    - {calls: ["pydantic_ai:FunctionToolset"], tools: [tools, "0"], part: true, gates: [{option: requires_approval, form: all}]}
    - {calls: ["pydantic_ai:prefixed|filtered|renamed|prepared"], tools: [self], part: true}
    - {calls: ["pydantic_ai:CombinedToolset"], tools: ["0", toolsets], part: true}
    - calls: ["pydantic_ai:approval_required"]
      tools: [self]
      gates: [{option: self, form: all, predicate: ["0", approval_required_func]}]
    - calls: ["pydantic_ai:ApprovalRequiredToolset"]
      tools: ["0", wrapped]
      gates: [{option: self, form: all, predicate: ["1", approval_required_func]}]
  hooks:
    - &held {calls: ["pydantic_ai:on.tool_execute"], option: ["0"], only_in: [tools], listed_as: Hooks, optional: true}
    - {<<: *held, calls: ["pydantic_ai:on.before_tool_execute"], gives_arguments: true}
    - {<<: *held, calls: ["pydantic_ai:Hooks"], option: [tool_execute]}
    - {<<: *held, calls: ["pydantic_ai:Hooks"], option: [before_tool_execute], gives_arguments: true}
    - &own {calls: ["pydantic_ai:AbstractCapability"], method: wrap_tool_execute, per_agent: true, optional: true}
    - {<<: *own, method: before_tool_execute, gives_arguments: true}
  asks:
    - {calls: ["pydantic_ai:ApprovalRequired"], answer: later}
  grants:
    - {calls: ["pydantic_ai:approvals"]}
  responses:
    - {calls: [ToolApproved], changes: override_args, pending: [approvals, DeferredToolRequests]}
    - {by_id: true, pending: [.approvals]}
  replies:
    - {calls: ["*:tool_call_approved"]}
