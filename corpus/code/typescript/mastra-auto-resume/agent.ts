import { Agent } from "@mastra/core/agent";
import { tools } from "tool-pack";

// ruleid: control-no-approval-gate
export const agent = new Agent({ name: "janitor", tools, defaultOptions: { autoResumeSuspendedTools: true } });
