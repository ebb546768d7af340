name: copilotkit
title: CopilotKit
typescript:
  fix: "Use `useHumanInTheLoop` or `renderAndWaitForResponse` and act only after the person agrees; on the server, set `interrupt: true`."
  triggers: [useCopilotAction, CopilotRuntime]
  tools:
    - {calls: ["@copilotkit/*:useFrontendTool|useCopilotAction"], handler: [0.handler], name: [0.name]}
    - {calls: ["@copilotkit/*:defineTool"], handler: [0.execute], name: [0.name], approval: [0.interrupt]}
  agents:
    - {calls: ["@copilotkit/*:BuiltInAgent|CopilotRuntime"], tools: [0.tools, 0.actions]}
