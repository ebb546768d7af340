name: smolagents
title: smolagents
python:
  fix: smolagents has no approval step, so ask a person inside the tool and return without acting unless the answer is a yes.
  triggers: [CodeAgent]
  tools:
    - {calls: ["smolagents:tool"], handler: ["0"]}
    - {calls: ["smolagents:CodeAgent"], effect: code, unless: [executor_type]}
  classes:
    - {calls: ["smolagents:Tool"], methods: [forward]}
  agents:
    - calls: ["smolagents:ToolCallingAgent"]
      tools: [tools, "0"]
      builtins: [{name: from_mcp, effect: any, remote: true, option: tools, made_by: [from_mcp, MCPClient]}]
