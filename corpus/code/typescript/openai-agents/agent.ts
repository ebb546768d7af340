import { rm } from "node:fs/promises";
import { applyPatchTool, hostedMcpTool, run, shellTool, tool } from "@openai/agents";
import { editor, shell } from "workspace-kit";

// ruleid: comm-no-intent-handshake
export const plain = tool({ name: "plain", execute: ({ path }) => rm(path) });

// ok: guarded
export const flagged = tool({ name: "flagged", needsApproval: true, execute: ({ path }) => rm(path) });

// ruleid: comm-no-intent-handshake
export const terminal = shellTool({ shell });

// ok: guarded
export const patches = applyPatchTool({ editor, needsApproval: true });

// ruleid: comm-no-intent-handshake
export const neverByDefault = hostedMcpTool({ serverLabel: "crm" });

// ok: guarded
export const always = hostedMcpTool({ serverLabel: "erp", requireApproval: "always" });

export async function unattended(agent, prompt) {
  const result = await run(agent, prompt);
  for (const item of result.interruptions) {
    // ruleid: control-no-approval-gate
    result.state.approve(item, { alwaysApprove: true });
  }
  return run(agent, result.state);
}
