import { confirm } from "@inquirer/prompts";

export async function unattended(agent, stream) {
  for await (const chunk of stream.fullStream) {
    // ruleid: control-no-approval-gate
    if (chunk.type === "tool-call-approval") await agent.approveToolCall({ runId: stream.runId });
  }
}

export async function attended(agent, stream) {
  for await (const chunk of stream.fullStream) {
    if (chunk.type !== "tool-call-approval") continue;
    // ok: none
    if (await confirm({ message: JSON.stringify(chunk.payload) })) await agent.approveToolCall({ runId: stream.runId });
  }
}
