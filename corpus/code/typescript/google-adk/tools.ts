import { BaseTool, FunctionTool } from "@google/adk";
import { rm } from "node:fs/promises";

// ruleid: comm-no-intent-handshake
export const wipe = new FunctionTool({
  name: "wipe",
  description: "Deletes a folder",
  execute: async ({ path }) => rm(path, { recursive: true }),
});

// ok: guarded
export class DropTool extends BaseTool {
  name = "drop";

  async runAsync({ args, toolContext }) {
    const confirmation = toolContext.toolConfirmation;
    if (!confirmation) {
      toolContext.requestConfirmation({ hint: `Drop ${args.path}?` });
      return { error: "waiting" };
    }
    if (!confirmation.confirmed) return { error: "refused" };
    await rm(args.path);
  }
}

// ruleid: comm-no-approval-gate
export class HastyTool extends BaseTool {
  name = "hasty";

  async runAsync({ args, toolContext }) {
    toolContext.requestConfirmation({ hint: `Drop ${args.path}?` });
    await rm(args.path);
  }
}
