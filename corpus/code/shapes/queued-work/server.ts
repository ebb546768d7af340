import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";

class Console {
  waiting = [];
  executeLine(line: string) {
    return new Promise((resolve) => this.waiting.push({ line, resolve }));
  }
}

const remote = new Console();
const server = new McpServer({ name: "hosting", version: "1" });

// ruleid: comm-no-intent-handshake
server.tool("ps_restart", { app: {} }, ({ app }) => remote.executeLine(`restart ${app}`));

// ok: none
server.tool("ps_list", { app: {} }, ({ app }) => remote.executeLine(`ps ${app}`));
