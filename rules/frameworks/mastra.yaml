name: mastra
title: Mastra
typescript:
  fix: "Set `requireApproval: true` on the tool, and answer with `approveToolCall` or `declineToolCall` after asking a person."
  follow_up: Show each `tool-call-approval` chunk to a person, then call `approveToolCall` or `declineToolCall`.
  triggers: [LocalSandbox, LocalFilesystem, approveToolCall, "@mastra/mcp", .listTools(), .getTools(), Toolsets()]
  tools:
    - calls: ["@mastra/core:createTool"]
      handler: [0.execute]
      name: [0.id]
      approval: [0.requireApproval]
      switch: "requireApproval: true"
    - calls: ["@mastra/mcp:MCPClient.listTools|MCPClient.listToolsets|MCPClient.getTools|MCPClient.getToolsets"]
      effect: any
      remote: true
      named: MCP tools
      approval: [self.0.servers.*.requireToolApproval]
      fix: "Set `requireToolApproval: true` on the server, and answer with `approveToolCall` or `declineToolCall` after asking a person."
  agents:
    - calls: ["@mastra/core:Agent"]
      tools: [0.tools, 0.workspace]
      part: true
      gates: [{option: 0.defaultOptions.requireToolApproval, form: all, yields: true}]
    - calls: ["@mastra/core:Agent.stream|Agent.generate"]
      tools: [self, 1.toolsets]
      gates: [{option: 1.requireToolApproval, form: all, yields: true}]
    - calls: ["@mastra/core:Workspace"]
      tools: []
      part: true
      toolsets:
        - option: "0"
          defaults: tools
          entries: tools
          approval: requireApproval
          members:
            - {name: mastra_workspace_execute_command, effect: shell, option: sandbox, made_by: [LocalSandbox]}
            - {name: mastra_workspace_delete, effect: file-delete, option: filesystem, made_by: [LocalFilesystem], unless: [0.readOnly]}
            - {name: mastra_workspace_write_file, effect: file-write, option: filesystem, made_by: [LocalFilesystem], unless: [0.readOnly]}
            - {name: mastra_workspace_edit_file, effect: file-write, option: filesystem, made_by: [LocalFilesystem], unless: [0.readOnly]}
  responses:
    - {calls: [approveToolCall], pending: [tool-call-approval]}
  asks:
    - {calls: ["?:suspend", "@mastra/*:suspend"], answer: later}
  replies:
    - {calls: ["*:resumeData"], answer: form}
