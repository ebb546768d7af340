import { registry } from "tool-pack";

// ok: guarded
async function onToolCall(name, input) {
  const { destructive, multiStep, describe } = registry[name].metadata;
  if (destructive || multiStep)
    return { type: "pending_approval", message: describe(input), onApprove: () => registry[name].execute(input) };
  return registry[name].execute(input);
}
