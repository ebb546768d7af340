name: openai-agents
title: OpenAI Agents SDK
python:
  fix: Set `needs_approval=True` on the tool, and answer each of the run's `interruptions` with a person's decision.
  follow_up: Show each item of `result.interruptions` to a person, call `state.approve` or `state.reject`, and run the state again.
  triggers: [agents.mcp, from agents import, agents.Runner, handoffs=]
  tools:
    - calls: ["agents:function_tool|decorators.tool"]
      handler: ["0", func]
      name: [name_override]
      checked_by: [tool_input_guardrails.*, tool_input_guardrails.*.guardrail_function]
      approval: [needs_approval]
      switch: needs_approval=True
    - calls: ["agents:FunctionTool|CustomTool"]
      handler: [on_invoke_tool]
      name: [name]
      approval: [needs_approval]
      switch: needs_approval=True
    - {calls: ["agents:ShellTool"], effect: shell, unless: [environment.type], approval: [needs_approval], answered_by: [on_approval], switch: needs_approval=True}
    - {calls: ["agents:ApplyPatchTool"], effect: file-write, approval: [needs_approval], answered_by: [on_approval], switch: needs_approval=True}
    - {calls: ["agents:LocalShellTool"], effect: shell}
    - {calls: ["agents:ComputerTool"], effect: browser}
    - calls: ["agents:HostedMCPTool"]
      effect: any
      name: [tool_config.server_label]
      approval: [tool_config.require_approval]
      answered_by: [on_approval_request]
      asks_by_default: true
    - calls: ["agents:MCPServerStdio|MCPServerSse|MCPServerStreamableHttp"]
      effect: any
      remote: true
      name: [name]
      approval: [require_approval]
      exempting: [never]
  agents:
    - {calls: ["agents:Agent"], tools: [tools], enters: [handoffs.*, handoffs.*.0, handoffs.*.agent]}
    - {calls: ["agents:as_tool"], tools: [], wraps: [self], name: ["0", tool_name], gates: [{option: needs_approval, form: all}]}
    - {calls: ["agents:Runner.run|Runner.run_sync|Runner.run_streamed"], clue: Runner, tools: [], enters: ["0", starting_agent]}
  grants:
    - {calls: ["*:approve"], within: [interruptions, to_state]}
typescript:
  fix: "Set `needsApproval: true` on the tool, and answer each of the run's `interruptions` with a person's decision."
  follow_up: Show each item of `result.interruptions` to a person, call `state.approve` or `state.reject`, and run the state again.
  triggers: ["@openai/agents"]
  tools:
    - {calls: ["@openai/agents*:tool"], handler: [0.execute], name: [0.name], approval: [0.needsApproval], switch: "needsApproval: true"}
    - {calls: ["@openai/agents*:shellTool"], effect: shell, unless: [0.environment.type], approval: [0.needsApproval], answered_by: [0.onApproval], switch: "needsApproval: true"}
    - {calls: ["@openai/agents*:applyPatchTool"], effect: file-write, approval: [0.needsApproval], answered_by: [0.onApproval], switch: "needsApproval: true"}
    - {calls: ["@openai/agents*:computerTool"], effect: browser, approval: [0.needsApproval]}
    - {calls: ["@openai/agents*:hostedMcpTool"], effect: any, name: [0.serverLabel], approval: [0.requireApproval], answered_by: [0.onApproval]}
  agents:
    - calls: ["@openai/agents*:Agent"]
      tools: [0.tools]
      enters: [0.handoffs.*, 0.handoffs.*.0]
      builtins:
        - name: mcpServers
          effect: any
          remote: true
          option: 0.mcpServers
          fix: A local MCP server has no approval option. Call it from a `tool` with `needsApproval`, or use a server that asks.
    - {calls: ["@openai/agents*:asTool"], tools: [], wraps: [self], name: [0.toolName], gates: [{option: 0.needsApproval, form: all}]}
    - {calls: ["@openai/agents*:run"], tools: [], enters: ["0"]}
  grants:
    - {calls: ["*:approve"], within: [interruptions]}
