import { rm } from "node:fs/promises";
import { Command } from "@langchain/langgraph";
import { createAgent, humanInTheLoopMiddleware, tool } from "langchain";

// ruleid: comm-no-approval-gate
const dropped = tool(({ path }) => rm(path), { name: "dropped" });

// ok: guarded
const kept = tool(({ path }) => rm(path), { name: "kept" });

// ok: guarded
const added = tool(({ path }) => rm(path), { name: "added" });

const agent = createAgent({
  tools: [dropped, kept, added],
  middleware: [humanInTheLoopMiddleware({ interruptOn: { dropped: true, kept: true } })],
});

export const chat = (messages) => agent.invoke({ messages }, { context: { interruptOn: { kept: true, added: true } } });

export async function unattended(result, config) {
  while (result.__interrupt__) {
    // ruleid: control-no-approval-gate
    result = await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), config);
  }
}

export function decisions(result, choice) {
  // ok: none
  return result.__interrupt__.map(() => (choice.type === "approve" ? { type: "approve" } : { type: "reject" }));
}
