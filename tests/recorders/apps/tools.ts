import { rmSync } from "node:fs";
import { McpServer as McpServer1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { acceptedContent, inputRequired, McpServer } from "@modelcontextprotocol/server";
import { tool } from "ai";
import { z } from "zod";

const inputSchema = z.object({ path: z.string() });

// tool deleteFile
export const deleteFile = tool({
  inputSchema,
  needsApproval: true,
  execute: async ({ path }) => {
    rmSync(path, { force: true });
    return `Deleted ${path}`;
  },
});

// tool wipe
export const wipe = tool({
  inputSchema,
  execute: ({ path }: { path: string }) => {
    rmSync(path, { force: true, recursive: true });
    return "Wiped";
  },
});

export const tools = { deleteFile, wipe };

const say = (text: string) => ({ content: [{ type: "text" as const, text }] });
const requestedSchema = { type: "object" as const, properties: { confirm: { type: "boolean" as const } } };

export function olderServer() {
  const server = new McpServer1({ name: "files", version: "1" });

  server.registerTool("remove", { inputSchema }, async ({ path }) => {
    const answer = await server.server.elicitInput({ message: `Remove ${path}?`, requestedSchema });
    if (answer.action !== "accept" || answer.content?.["confirm"] !== true) return say("Cancelled");
    rmSync(path, { force: true });
    return say(`Removed ${path}`);
  });

  // tool remove_if_truthy
  server.registerTool("remove_if_truthy", { inputSchema }, async ({ path }) => {
    if (await server.server.elicitInput({ message: `Remove ${path}?`, requestedSchema })) rmSync(path, { force: true });
    return say(`Removed ${path}`);
  });

  // tool purge
  server.registerTool("purge", { inputSchema }, async ({ path }) => {
    rmSync(path, { force: true, recursive: true });
    return say("Purged");
  });

  return server;
}

export function newerServer() {
  const server = new McpServer({ name: "files", version: "2" });

  // tool erase
  server.registerTool("erase", { inputSchema }, async ({ path }, context) => {
    const responses = context.mcpReq.inputResponses;
    if (!responses) {
      return inputRequired({
        inputRequests: { sure: inputRequired.elicit({ message: `Erase ${path}?`, requestedSchema }) },
      });
    }
    if (acceptedContent(responses, "sure")?.["confirm"] !== true) return say("Cancelled");
    rmSync(path, { force: true });
    return say(`Erased ${path}`);
  });

  return server;
}
