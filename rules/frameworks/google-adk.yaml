name: google-adk
title: Google ADK
python:
  fix: Wrap the function in `FunctionTool(..., require_confirmation=True)`, and have the client answer the confirmation request.
  follow_up: Have the client show the `adk_request_confirmation` call to a person and send back the answer.
  triggers: [UnsafeLocalCodeExecutor]
  tools:
    - calls: ["google.adk:FunctionTool"]
      handler: ["0", func]
      approval: [require_confirmation]
      switch: require_confirmation=True
    - {calls: ["google.adk:LongRunningFunctionTool"], handler: ["0", func]}
    - {calls: ["google.adk:McpToolset|MCPToolset"], effect: any, remote: true, approval: [require_confirmation]}
    - calls: ["google.adk:UnsafeLocalCodeExecutor"]
      effect: code
      fix: It has no approval option. Use an executor with a sandbox, or run code through a tool that requires confirmation.
  classes:
    - {calls: ["google.adk:BaseTool"], methods: [run_async]}
  agents:
    - calls: ["google.adk:Agent|LlmAgent"]
      tools: [tools]
      enters: [sub_agents.*]
      gates: [{option: before_tool_callback, form: callback, none_allows: true}]
    - {calls: ["google.adk:AgentTool"], tools: [], wraps: ["0", agent]}
  hooks:
    - {calls: ["google.adk:BasePlugin"], method: before_tool_callback, none_allows: true}
  asks:
    - {calls: ["?:tool_context.request_confirmation", "google.adk:request_confirmation"], answer: later}
  replies:
    - {calls: ["*:tool_confirmation"], answer: form}
typescript:
  fix: "Set `requireConfirmation: true` on the tool, or call `toolContext.requestConfirmation(...)` and return until it is confirmed."
  tools:
    # No switch, since older releases lack the option
    - calls: ["@google/adk:FunctionTool|LongRunningFunctionTool"]
      handler: ["0.execute"]
      name: ["0.name"]
      approval: ["0.requireConfirmation"]
    - calls: ["@google/adk:MCPToolset"]
      effect: any
      remote: true
      fix: Ask a person in the agent's `beforeToolCallback`, or use a server that asks.
  classes:
    - {calls: ["@google/adk:BaseTool"], methods: [runAsync]}
  agents:
    - calls: ["@google/adk:Agent|LlmAgent"]
      tools: [0.tools]
      enters: [0.subAgents.*]
      gates: [{option: 0.beforeToolCallback, form: callback, none_allows: true}]
  hooks:
    - {calls: ["@google/adk:BasePlugin"], method: beforeToolCallback, none_allows: true}
  asks:
    - {calls: ["?:toolContext.requestConfirmation", "@google/adk:requestConfirmation"], answer: later}
  replies:
    - {calls: ["*:toolConfirmation"], answer: form}
