name: mastra
title: Mastra
typescript:
  fix: "Set `requireApproval: true` on the tool, and answer with `approveToolCall` or `declineToolCall` after asking a person."
  follow_up: Show each `tool-call-approval` chunk to a person, then call `approveToolCall` or `declineToolCall`.
  tools:
    - calls: ["@mastra/core:createTool"]
      handler: [0.execute]
      name: [0.id]
      approval: [0.requireApproval]
      switch: "requireApproval: true"
  agents:
    - calls: ["@mastra/core:Agent"]
      tools: [0.tools]
      part: true
      gates: [{option: 0.defaultOptions.requireToolApproval, form: all, yields: true}]
    - calls: ["@mastra/core:Agent.stream|Agent.generate"]
      tools: [self]
      gates: [{option: 1.requireToolApproval, form: all, yields: true}]
  asks:
    - {calls: ["*:suspend"], answer: later}
  replies:
    - {calls: ["*:resumeData"], answer: form}
