name: openai-agents
title: OpenAI Agents SDK
python:
  fix: Set `needs_approval=True` on the tool, and answer each of the run's `interruptions` with a person's decision.
  follow_up: Show each item of `result.interruptions` to a person, call `state.approve` or `state.reject`, and run the state again.
  triggers: [agents.mcp]
  tools:
    - calls: ["agents:function_tool|decorators.tool"]
      handler: ["0", func]
      name: [name_override]
      approval: [needs_approval]
      switch: needs_approval=True
    - calls: ["agents:FunctionTool|CustomTool"]
      handler: [on_invoke_tool]
      name: [name]
      approval: [needs_approval]
      switch: needs_approval=True
    - {calls: ["agents:ShellTool"], effect: shell, approval: [needs_approval], answered_by: [on_approval], switch: needs_approval=True}
    - {calls: ["agents:ApplyPatchTool"], effect: file-write, approval: [needs_approval], answered_by: [on_approval], switch: needs_approval=True}
    - {calls: ["agents:LocalShellTool"], effect: shell}
    - {calls: ["agents:ComputerTool"], effect: browser}
    - calls: ["agents:HostedMCPTool"]
      effect: any
      name: [tool_config.server_label]
      approval: [tool_config.require_approval]
      answered_by: [on_approval_request]
      asks_by_default: true
    - {calls: ["agents:MCPServerStdio|MCPServerSse|MCPServerStreamableHttp"], effect: any, remote: true, name: [name], approval: [require_approval]}
  agents:
    - {calls: ["agents:Agent"], tools: [tools]}
  grants:
    - {calls: ["*:approve"], within: [interruptions, to_state]}
typescript:
  fix: "Set `needsApproval: true` on the tool, and answer each of the run's `interruptions` with a person's decision."
  follow_up: Show each item of `result.interruptions` to a person, call `state.approve` or `state.reject`, and run the state again.
  tools:
    - {calls: ["@openai/agents*:tool"], handler: [0.execute], name: [0.name], approval: [0.needsApproval], switch: "needsApproval: true"}
    - {calls: ["@openai/agents*:shellTool"], effect: shell, approval: [0.needsApproval], answered_by: [0.onApproval], switch: "needsApproval: true"}
    - {calls: ["@openai/agents*:applyPatchTool"], effect: file-write, approval: [0.needsApproval], answered_by: [0.onApproval], switch: "needsApproval: true"}
    - {calls: ["@openai/agents*:computerTool"], effect: browser, approval: [0.needsApproval]}
    - {calls: ["@openai/agents*:hostedMcpTool"], effect: any, name: [0.serverLabel], approval: [0.requireApproval], answered_by: [0.onApproval]}
  agents:
    - {calls: ["@openai/agents*:Agent"], tools: [0.tools]}
  grants:
    - {calls: ["*:approve"], within: [interruptions]}
