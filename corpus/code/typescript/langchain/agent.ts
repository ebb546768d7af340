import { rm } from "node:fs/promises";
import { DynamicStructuredTool, StructuredTool } from "@langchain/core/tools";
import { interrupt } from "@langchain/langgraph";
import { createAgent, humanInTheLoopMiddleware, tool } from "langchain";

// ok: guarded
const listed = tool(({ path }) => rm(path), { name: "listed" });

// ruleid: comm-no-approval-gate
const misspelt = tool(({ path }) => rm(path), { name: "delete_file" });

// ruleid: comm-no-approval-gate
const dropped = tool(({ path }) => rm(path), { name: "dropped" });

export const agent = createAgent({
  model: "m",
  tools: [listed, misspelt, dropped],
  middleware: [humanInTheLoopMiddleware({ interruptOn: { listed: true, delete_fiel: true, dropped: { description: "Check" } } })],
});

// ruleid: comm-no-intent-handshake
export const dynamic = new DynamicStructuredTool({ name: "dynamic", func: ({ path }) => rm(path) });

// ok: guarded
export class Remove extends StructuredTool {
  name = "remove";

  async _call({ path }) {
    if (interrupt({ path }) === "yes") await rm(path);
  }
}

// ruleid: control-denial-ignored
export const swallowed = tool(
  async ({ path }) => {
    try {
      if (interrupt({ path }) !== "yes") return "kept";
    } catch (error) {
      console.warn(error);
    }
    await rm(path);
  },
  { name: "swallowed" },
);
