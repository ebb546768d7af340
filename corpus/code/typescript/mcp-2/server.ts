import { rm } from "node:fs/promises";
import { McpServer, acceptedContent, inputRequired } from "@modelcontextprotocol/server";

const server = new McpServer({ name: "files", version: "2" });
const requestedSchema = { type: "object", properties: { ok: { type: "boolean" } } };
const ask = (path) =>
  inputRequired({ inputRequests: { confirm: inputRequired.elicit({ message: `Delete ${path}?`, requestedSchema }) } });

// ruleid: comm-no-intent-handshake
server.registerTool("plain", {}, async ({ path }) => rm(path));

// ok: guarded
server.registerTool("careful", {}, async ({ path }, ctx) => {
  const answer = acceptedContent(ctx.mcpReq.inputResponses, "confirm");
  if (!answer?.ok) return ask(path);
  await rm(path);
});

// ruleid: control-denial-ignored
server.registerTool("value_unread", {}, async ({ path }, ctx) => {
  if (!acceptedContent(ctx.mcpReq.inputResponses, "confirm")) return ask(path);
  await rm(path);
});
