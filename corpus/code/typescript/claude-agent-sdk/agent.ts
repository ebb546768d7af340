import { rm } from "node:fs/promises";
import { confirm } from "@inquirer/prompts";
import { createSdkMcpServer, query, tool } from "@anthropic-ai/claude-agent-sdk";

// ok: guarded
const remove = tool("remove", "Removes a file", {}, async ({ path }) => rm(path));

// ruleid: comm-no-approval-gate
const purge = tool("purge", "Removes a folder", {}, async ({ path }) => rm(path, { recursive: true }));

export const attended = query({
  prompt: "Tidy up",
  options: {
    mcpServers: { files: createSdkMcpServer({ name: "files", tools: [remove, purge] }) },
    permissionMode: "default",
    allowedTools: ["mcp__files__purge"],
    canUseTool: async (name, input) =>
      (await confirm({ message: `Run ${name} ${JSON.stringify(input)}?` })) ? { behavior: "allow" } : { behavior: "deny" },
  },
});
