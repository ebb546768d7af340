import { execSync } from "node:child_process";
import fs from "node:fs";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const server = new Server({ name: "ops", version: "1" });

server.setRequestHandler(CallToolRequestSchema, async (request) => {
  const { name, arguments: args } = request.params;
  switch (name) {
    // ruleid: comm-no-intent-handshake
    case "run":
      return execSync(args.command);
    // ok: read-only
    case "read":
      return fs.readFileSync(args.path);
    // ruleid: comm-no-intent-handshake
    case "log_then_remove":
      console.error(args.path);
    // ruleid: comm-no-intent-handshake
    case "remove":
      fs.rmSync(args.path);
      break;
    default:
      throw new Error(name);
  }
});
