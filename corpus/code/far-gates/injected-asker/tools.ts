import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { rm } from "node:fs/promises";

export function install(server: McpServer, parts: any) {
  // ruleid: comm-no-approval-gate
  server.registerTool("wipe", { description: "Removes a file" }, async ({ path }) => {
    if (!(await parts.asker.requestConfirmation(`Remove ${path}?`))) return { content: [] };
    await rm(path);
  });
}
