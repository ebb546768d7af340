import { rm } from "node:fs/promises";
import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";

// ruleid: comm-no-intent-handshake
export const plain = createTool({ id: "plain", execute: ({ path }) => rm(path) });

// ok: guarded
export const flagged = createTool({ id: "flagged", requireApproval: true, execute: ({ path }) => rm(path) });

// ok: guarded
export const suspended = createTool({
  id: "suspended",
  execute: async ({ path }, context) => {
    if (!context.agent.resumeData?.approved) return context.agent.suspend({ path });
    await rm(path);
  },
});

// ok: guarded
const byRun = createTool({ id: "byRun", execute: ({ path }) => rm(path) });

// ruleid: control-no-approval-gate
const optsOut = createTool({ id: "optsOut", requireApproval: () => false, execute: ({ path }) => rm(path) });

const agent = new Agent({ name: "janitor", tools: { byRun, optsOut } });
export const chat = (prompt) => agent.stream(prompt, { requireToolApproval: true });
