name: autogen
title: AutoGen
python:
  fix: Pass an `approval_func` that asks a person to a code executor. A function tool must ask by itself and return unless the answer is a yes.
  triggers: [CodeExecutorAgent, MagenticOne]
  tools:
    - {calls: ["autogen*:FunctionTool"], handler: ["0", func], name: [name]}
    - {calls: ["autogen*:CodeExecutorAgent|MagenticOne"], effect: code, approval: [approval_func], answered_by: [approval_func]}
  classes:
    - {calls: ["autogen*:BaseTool"], methods: [run]}
  agents:
    - {calls: ["autogen*:AssistantAgent"], tools: [tools]}
