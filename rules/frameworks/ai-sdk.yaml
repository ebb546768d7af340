name: ai-sdk
title: Vercel AI SDK (5, 6 and 7)
typescript:
  fix: >-
    Set `needsApproval: true` on the tool (version 7: `toolApproval: { name: "user-approval" }` on the call), and have the
    UI answer with `addToolApprovalResponse`.
  follow_up: Show each `tool-approval-request` to a person and answer it with `addToolApprovalResponse`.
  triggers: [tool-approval-response, tools.bash_, tools.textEditor_, tools.computer, tools.shell(, tools.localShell(, tools.applyPatch(, createMCPClient]
  tools:
    - calls: ["ai|@ai-sdk/provider-utils:tool|dynamicTool"]
      handler: [0.execute]
      name: [0.name]
      approval: [0.needsApproval]
      switch: "needsApproval: true"
      since: [ai, 6]
      older_fix: &older Version 5 has no approval option. Leave out `execute` and run the tool after the UI has asked, or upgrade.
    - calls:  # a provider describes these, and the app runs them
        - "@ai-sdk/anthropic:tools.bash_20241022|tools.bash_20250124|tools.computer_20241022|tools.computer_20250124|tools.computer_20251124"
        - "@ai-sdk/anthropic:tools.textEditor_20241022|tools.textEditor_20250124|tools.textEditor_20250429|tools.textEditor_20250728"
        - "@ai-sdk/openai:tools.shell|tools.localShell|tools.applyPatch"
      handler: [0.execute]
      approval: [0.needsApproval]
      since: [ai, 6]
      older_fix: *older
    - calls: ["ai|@ai-sdk/mcp:createMCPClient.tools|experimental_createMCPClient.tools"]
      clue: createMCPClient
      effect: any
      remote: true
      named: MCP tools
      fix: 'Give each of the server''s tools `needsApproval: true` (version 7: name them in `toolApproval`), or use a server that asks.'
  agents:
    - calls: ["ai:generateText|streamText|ToolLoopAgent|Experimental_Agent"]
      tools: [0.tools]
      gates: [{option: 0.toolApproval, form: map, overrides: true, since: [ai, 7]}]
  grants:
    - {calls: ["@ai-sdk/*:addToolApprovalResponse", "?:addToolApprovalResponse"], given: [0.approved]}
  responses:
    - {type: tool-approval-response, given: approved, pending: [tool-approval-request]}
    - {calls: [addToolApprovalResponse], given: 0.approved, pending: [approval-requested]}
