import { rm, stat } from "node:fs/promises";
import { Server } from "@modelcontextprotocol/server";

const server = new Server({ name: "files", version: "2" });

server.setRequestHandler("tools/call", async ({ params }) => {
  // ruleid: comm-no-intent-handshake
  if (params.name === "remove") return rm(params.arguments.path);
  // ok: read-only
  if (params.name === "size") return stat(params.arguments.path);
  throw new Error(params.name);
});
