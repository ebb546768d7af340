import { rm } from "node:fs/promises";
import { Agent, tool } from "@strands-agents/sdk";
import { HumanInTheLoop } from "@strands-agents/sdk/vended-interventions/hitl";

// ok: guarded
const reviewed = tool({ name: "reviewed", callback: ({ path }) => rm(path) });

// ruleid: comm-no-approval-gate
const exempt = tool({ name: "exempt", callback: ({ path }) => rm(path) });

// ruleid: control-no-approval-gate
const classified = tool({ name: "classified", callback: ({ path }) => rm(path) });

export const strict = new Agent({ tools: [reviewed, exempt], interventions: [new HumanInTheLoop({ allowedTools: ["exempt"] })] });
export const loose = new Agent({ tools: [classified], interventions: [new HumanInTheLoop({ classifier: true })] });
