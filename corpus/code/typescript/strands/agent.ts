import { rm } from "node:fs/promises";
import { tool } from "@strands-agents/sdk";

// ruleid: comm-no-intent-handshake
export const drop = tool({ name: "drop", description: "Removes a file", callback: ({ path }) => rm(path) });

// ok: guarded
export const dropAsked = tool({
  name: "drop_asked",
  description: "Removes a file",
  callback: ({ path }, context) => (context.interrupt({ name: "review", reason: path }) === "yes" ? rm(path) : "kept"),
});
