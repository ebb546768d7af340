name: others
title: Further frameworks, of which only the way of declaring or wrapping a tool is known
python:
  triggers: [create_tool_from_function, ai_callable, register_direct_function, register_func, OpenAISchema, FunctionInfo, sema4ai, lmstudio, .tools.get(user_id, composio.tools.get(, ComposioToolSet, load_toolset, AgentToolkit, agent_toolkit(, with_async_authorization, with_async_user_confirmation]
  tools:
    - {calls: ["haystack:create_tool_from_function"], handler: ["0", function], name: ["1", name]}
    - {calls: ["haystack:Tool"], handler: [function, "3"], name: [name, "0"]}
    - {calls: ["livekit:ai_callable"], handler: ["0"], name: [name]}
    - {calls: ["pipecat:register_function"], clue: pipecat, handler: ["1", handler], name: ["0", function_name]}
    - {calls: ["pipecat:register_direct_function"], handler: ["0", handler]}
    - {calls: ["nat:FunctionInfo.from_fn"], handler: ["0", fn]}
    - {calls: ["nat:FunctionInfo.create"], handler: [single_fn, stream_fn]}
    - {calls: ["griptape:activity"], handler: ["0"]}
    - {calls: ["mistralai:register_func"], handler: ["0", func], approval: [requires_confirmation]}
    - {calls: ["sema4ai:action"], handler: ["0"], approval: [is_consequential]}
    - &hosted
      calls: ["composio*:Composio.tools.get|ComposioToolSet.get_tools"]
      clue: composio
      effect: any
      remote: true
      named: hosted tools
      fix: Put the agent's own approval step before these tools, or choose only tools that read.
    - {<<: *hosted, calls: ["toolbox_*:load_toolset|aload_toolset"], clue: toolbox_}
    - {<<: *hosted, calls: ["stripe_agent_toolkit:StripeAgentToolkit.get_tools|create_stripe_agent_toolkit.get_tools"], clue: stripe, named: Stripe tools}
  classes:
    - {calls: ["langroid:ToolMessage"], methods: [handle, handle_async, response]}
    - {calls: ["instructor:OpenAISchema"], methods: [execute, run]}
  agents:
    - calls: ["haystack:Agent"]
      tools: [tools]
      gates:
        - &strategies {option: confirmation_strategies, form: map, wildcard: true, never_with: NeverAskPolicy}
        - {<<: *strategies, option: hooks.before_tool.*, made_by: ConfirmationHook, inside: [confirmation_strategies, "0"]}
    - {calls: ["lmstudio:act"], tools: ["1", tools]}
    - {calls: ["azure.ai:FunctionTool|AsyncFunctionTool"], tools: ["0", functions], part: true}
    - {calls: ["google.genai:generate_content|generate_content_stream|chats.create"], clue: genai, tools: [config.tools]}
    - &auth0
      calls: ["auth0_ai*:with_async_authorization|with_async_user_confirmation"]
      curried: true
      tools: ["0"]
      gates: [{option: self, form: all}]
typescript:
  triggers: [defineChatSessionFunction, GameFunction, addCapability, "@composio/core", "@stripe/agent-toolkit", withAsyncAuthorization, withAsyncUserConfirmation]
  tools:
    - calls: ["@tanstack/ai:toolDefinition.server|toolDefinition.client"]
      clue: "@tanstack/ai"
      handler: ["0"]
      name: [self.0.name]
      approval: [self.0.needsApproval]
    - {calls: ["node-llama-cpp:defineChatSessionFunction"], handler: [0.handler]}
    - {calls: ["@virtuals-protocol/game:GameFunction"], handler: [0.executable], name: [0.name]}
    - {calls: ["@openserv-labs/sdk:addCapability"], handler: [0.run], name: [0.name]}
    - {calls: ["vscode:lm.registerTool"], handler: [1.invoke], name: ["0"], asks_by_default: true}
    - {<<: *hosted, calls: ["@composio/core:Composio.tools.get"]}
    - {<<: *hosted, calls: ["@stripe/agent-toolkit:StripeAgentToolkit.getTools|createStripeAgentToolkit.getTools"], clue: stripe, named: Stripe tools}
    - {<<: *hosted, calls: ["@google/genai:mcpToTool"], clue: genai, named: MCP tools}
  agents:
    - calls: ["@tanstack/ai:chat"]
      tools: [0.tools]
      gates:
        - &middleware {option: 0.middleware.*.onBeforeToolCall, form: callback, none_allows: true}
        - {<<: *middleware, option: 0.middleware.*.onGuardToolCall}
    - {<<: *auth0, calls: ["@auth0/ai*:withAsyncAuthorization|withAsyncUserConfirmation"]}
