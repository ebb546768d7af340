import { readFile, rm } from "node:fs/promises";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";

const files = {
  // ruleid: comm-no-intent-handshake
  erase: { work: ({ path }) => rm(path) },
  // ok: read-only
  show: { work: ({ path }) => readFile(path) },
};

const server = new McpServer({ name: "files", version: "1" });
for (const [name, entry] of Object.entries({ ...files })) {
  server.registerTool(name, {}, async (input) => entry.work(input));
}
