import { rm } from "node:fs/promises";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { interrupt, isGraphInterrupt } from "@langchain/langgraph";
import { createTool } from "@mastra/core/tools";
import { computerTool } from "@openai/agents";
import { tool } from "langchain";
import OpenAI from "openai";
import { computer } from "workspace-kit";

// ok: guarded
export const rethrown = tool(
  async ({ path }) => {
    try {
      if (interrupt({ path }) !== "yes") return "kept";
    } catch (error) {
      if (isGraphInterrupt(error)) throw error;
    }
    await rm(path);
  },
  { name: "rethrown" },
);

// ok: guarded
const paused = tool(({ path }) => rm(path), { name: "paused" });
export const agent = createReactAgent({ tools: [paused], interruptBefore: ["tools"] });

// ok: guarded
export const throwing = createTool({
  id: "throwing",
  requireApproval: () => {
    throw new Error("no policy");
  },
  execute: ({ path }) => rm(path),
});

// ruleid: comm-no-intent-handshake
export const desktop = computerTool({ computer });

export const runner = new OpenAI().chat.completions.runTools({
  tools: [
    // ruleid: comm-no-intent-handshake
    { type: "function", function: { name: "remove", function: ({ path }) => rm(path), parameters: {} } },
  ],
});
