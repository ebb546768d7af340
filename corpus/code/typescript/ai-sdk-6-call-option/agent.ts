import { rm } from "node:fs/promises";
import { generateText, tool } from "ai";

// ruleid: comm-no-approval-gate
const ignored = tool({ execute: ({ path }) => rm(path) });

// ok: guarded
const flagged = tool({ needsApproval: true, execute: ({ path }) => rm(path) });

export const run = (prompt) =>
  generateText({ model: "m", prompt, tools: { ignored, flagged }, toolApproval: { ignored: "user-approval", flagged: "approved" } });
