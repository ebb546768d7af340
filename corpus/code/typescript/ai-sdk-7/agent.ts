import { rm } from "node:fs/promises";
import { ToolLoopAgent, generateText, tool } from "ai";

// ok: guarded
const asked = tool({ execute: ({ path }) => rm(path) });

// ruleid: comm-no-approval-gate
const approved = tool({ needsApproval: true, execute: ({ path }) => rm(path) });

// ruleid: comm-no-approval-gate
const deleteFile = tool({ execute: ({ path }) => rm(path) });

// ok: guarded
const fallsBack = tool({ needsApproval: true, execute: ({ path }) => rm(path) });

// ok: guarded
const refused = tool({ execute: ({ path }) => rm(path) });

export const agent = new ToolLoopAgent({
  model: "m",
  tools: { asked, approved, deleteFile, fallsBack, refused },
  toolApproval: { asked: "user-approval", approved: "approved", deleteFiel: "user-approval", refused: "denied" },
});

// ruleid: comm-no-approval-gate
const overridden = tool({ needsApproval: true, execute: ({ path }) => rm(path) });

// ok: guarded
const chosen = tool({ execute: ({ path }) => rm(path) });

export const run = (prompt) =>
  generateText({
    model: "m",
    prompt,
    tools: { overridden, chosen },
    toolApproval: ({ toolCall }) => (toolCall.toolName === "chosen" ? "user-approval" : undefined),
  });
