import { rm } from "node:fs/promises";
import { streamText, tool } from "ai";

// ok: guarded
const deleteFile = tool({ needsApproval: true, execute: ({ path }) => rm(path) });

// ruleid: comm-no-approval-gate
const excused = tool({ needsApproval: true, execute: ({ path }) => rm(path) });

export const run = (prompt) =>
  streamText({ model: "m", prompt, tools: { deleteFile, excused }, toolApproval: { deleteFiel: "user-approval", excused: "not-applicable" } });
