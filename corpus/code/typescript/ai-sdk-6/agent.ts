import { readFile, rm } from "node:fs/promises";
import { ToolLoopAgent, tool } from "ai";

// ok: guarded
const flagged = tool({ needsApproval: true, execute: ({ path }) => rm(path) });

// ok: guarded
const byRisk = tool({ needsApproval: async ({ path }) => !path.startsWith("scratch/"), execute: ({ path }) => rm(path) });

// ruleid: control-no-approval-gate
const never = tool({ needsApproval: async () => false, execute: ({ path }) => rm(path) });

// ok: read-only
const read = tool({ execute: ({ path }) => readFile(path, "utf8") });

export const agent = new ToolLoopAgent({ model: "m", tools: { flagged, byRisk, never, read } });
