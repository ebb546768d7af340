import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

// ruleid: comm-no-intent-handshake
async function deleteMemory(args, account) {
  return await account.memories.delete(args.id);
}

// ok: read-only
async function addTodo(args, account) {
  return await account.todos.add(args.text);
}

const handlers = { delete_memory: deleteMemory, add_todo: addTodo };
const offered = [
  { name: "delete_memory", description: "Erase one.", inputSchema: {}, annotations: { destructiveHint: true } },
  { name: "add_todo", description: "Keep a note for later.", inputSchema: {} },
];

function headline(name, outcome) {
  switch (name) {
    case "delete_memory":
      return `${outcome.id} is gone`;
    case "add_todo":
      return `${outcome.id} is kept`;
  }
}

export function start(account) {
  const server = new Server({ name: "notes" });
  server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: offered }));
  // ruleid: comm-no-intent-handshake
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    if (!(params.name in handlers)) throw new Error("no such tool");
    const outcome = await handlers[params.name](params.arguments, account);
    return { content: [{ type: "text", text: headline(params.name, outcome) }] };
  });
}
