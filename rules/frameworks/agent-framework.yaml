name: agent-framework
title: Microsoft Agent Framework
python:
  fix: Set `approval_mode="always_require"` on the tool, and answer the `user_input_requests` with a person's decision.
  follow_up: Show each of `user_input_requests` to a person and reply with `to_function_approval_response`.
  triggers: [create_always_approve, function_middleware, FunctionMiddleware]
  tools:
    - calls: ["agent_framework:tool|ai_function|FunctionTool"]
      handler: ["0", func]
      name: [name]
      approval: [approval_mode]
      switch: approval_mode="always_require"
    - calls: ["agent_framework:MCPStdioTool|MCPStreamableHTTPTool"]
      effect: any
      remote: true
      name: [name]
      approval: [approval_mode]
      exempting: [never_require_approval]
  agents:
    - calls: ["agent_framework:Agent|ChatAgent|as_agent|create_agent"]
      tools: [tools]
      hooks_in: [middleware]
      gates: [{option: middleware.*.auto_approval_rules.*, form: waiver, overrides: true}]
    - {calls: ["agent_framework:as_tool"], tools: [], wraps: [self], gates: [{option: approval_mode, form: all}]}
  hooks:
    - {calls: ["agent_framework:function_middleware"], option: ["0"], per_agent: true, added_later: true}
    - {calls: ["agent_framework:FunctionMiddleware"], method: process, per_agent: true, added_later: true}
  grants:
    - {calls: ["*:to_function_approval_response"], given: ["0", approved]}
  responses:
    - {calls: [create_always_approve_tool_response], pending: [user_input_requests, function_approval_request]}
