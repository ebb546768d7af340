name: claude-agent-sdk
title: Claude Agent SDK
asks_by_default: true
python:
  fix: Take the tool out of `allowed_tools`, keep `permission_mode="default"`, and ask a person in `can_use_tool`.
  triggers: [ClaudeAgentOptions]
  hosts:
    - {type: sdk, option: instance, framework: mcp}
  tools:
    - {calls: ["claude_agent_sdk|claude_code_sdk:tool"], handler: ["0"], name: [name, "0"]}
  agents:
    - calls: ["claude_agent_sdk|claude_code_sdk:ClaudeAgentOptions|ClaudeCodeOptions"]
      tools: []
      gates:
        - {option: allowed_tools, form: names}
        - {option: permission_mode, form: all, "off": [bypassPermissions, auto], asks_always: plan}
        - {option: can_use_tool, form: callback}
  hooks:
    - {calls: ["claude_agent_sdk:ClaudeAgentOptions"], option: [hooks.PreToolUse.*], inner: hooks.*, narrowed_by: matcher}
typescript:
  fix: 'Take the tool out of `allowedTools`, keep `permissionMode: "default"`, and ask a person in `canUseTool`.'
  triggers: [claude-agent-sdk]
  hosts:
    - {type: sdk, option: instance, framework: mcp}
  tools:
    - {calls: ["@anthropic-ai/claude-*:tool"], handler: ["3"], name: ["0"]}
  agents:
    - calls: ["@anthropic-ai/claude-*:query"]
      tools: []
      gates:
        - {option: 0.options.allowedTools, form: names}
        - {option: 0.options.permissionMode, form: all, "off": [bypassPermissions, auto], asks_always: plan}
        - {option: 0.options.canUseTool, form: callback}
  hooks:
    - {calls: ["@anthropic-ai/claude-*:query"], option: [0.options.hooks.PreToolUse.*], inner: hooks.*, narrowed_by: matcher}
