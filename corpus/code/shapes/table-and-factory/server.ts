import { rm, stat } from "node:fs/promises";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { tool } from "ai";

const definitions: Definition[] = [
  // ruleid: comm-no-intent-handshake
  { name: "remove", description: "Removes a file", handler: ({ path }) => rm(path) },
  // ok: read-only
  { name: "size", description: "Measures a file", handler: ({ path }) => stat(path) },
];

const server = new McpServer({ name: "files", version: "1" });
for (const { name, description, handler } of definitions) server.registerTool(name, { description }, handler);

export function makeOffboard(client) {
  // ruleid: comm-no-intent-handshake
  return tool({ execute: ({ id }) => client.users.delete(id) });
}
