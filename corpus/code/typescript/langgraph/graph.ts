import { rm } from "node:fs/promises";
import { tool } from "@langchain/core/tools";
import { MemorySaver, interrupt, isGraphInterrupt } from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";

// ok: guarded
const paused = tool(({ path }) => rm(path), { name: "paused" });

export const agent = createReactAgent({ llm: "m", tools: [paused], checkpointer: new MemorySaver(), interruptBefore: ["tools"] });

// ok: guarded
export const rethrown = tool(
  async ({ path }) => {
    try {
      if (interrupt({ path }) !== "yes") return "kept";
    } catch (error) {
      if (isGraphInterrupt(error)) throw error;
      return "failed";
    }
    await rm(path);
  },
  { name: "rethrown" },
);
