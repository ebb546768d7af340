import { rm } from "node:fs/promises";
import { Agent, MCPServerStdio, run, tool } from "@openai/agents";

// ok: guarded
const behindQuestion = tool({ name: "behindQuestion", execute: ({ path }) => rm(path) });

// ruleid: comm-no-intent-handshake
const neverAsked = tool({ name: "neverAsked", execute: ({ path }) => rm(path) });

// ruleid: comm-no-approval-gate
const alsoRun = tool({ name: "alsoRun", execute: ({ path }) => rm(path) });

const cleaner = new Agent({ name: "cleaner", tools: [behindQuestion] });
const sweeper = new Agent({ name: "sweeper", tools: [neverAsked] });
const janitor = new Agent({ name: "janitor", tools: [alsoRun] });
const crm = new MCPServerStdio({ name: "crm", fullCommand: "crm-server" });

// ruleid: comm-no-intent-handshake
export const clerk = new Agent({ name: "clerk", mcpServers: [crm] });

// ok: guarded
const supervised = new Agent({ name: "supervised", mcpServers: [crm] });

// ok: none
const manager = new Agent({
  name: "manager",
  mcpServers: [],
  tools: [
    cleaner.asTool({ toolName: "clean", needsApproval: true }),
    sweeper.asTool({ toolName: "sweep", needsApproval: async () => false }),
    janitor.asTool({ toolName: "tidy", needsApproval: true }),
    supervised.asTool({ toolName: "contacts", needsApproval: true }),
  ],
});

export const chat = (prompt) => run(manager, prompt);
export const nightly = () => run(janitor, "Tidy up");
