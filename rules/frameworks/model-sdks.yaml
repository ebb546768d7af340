name: model-sdks
title: OpenAI and Anthropic SDKs (tool runners)
python:
  fix: The runner calls tools by itself, so ask a person inside the tool and return without acting unless the answer is a yes.
  triggers: [mcp_approval_response]
  tools:
    - {calls: ["anthropic:beta_tool|beta_async_tool"], handler: ["0"], name: [name]}
  responses: &responses
    - {type: mcp_approval_response, given: approve, pending: [mcp_approval_request]}
typescript:
  fix: The runner calls tools by itself, so ask a person inside the tool and return without acting unless the answer is a yes.
  triggers: [zodFunction, mcp_approval_response]
  tools:
    - {calls: ["@anthropic-ai/sdk:betaTool|betaZodTool"], handler: [0.run], name: [0.name]}
    - {calls: ["openai:zodFunction"], handler: [0.function], name: [0.name]}
  responses: *responses
