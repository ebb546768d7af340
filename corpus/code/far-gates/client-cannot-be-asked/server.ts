import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";

export function lax(server: any, kit: any) {
  server.setRequestHandler(CallToolRequestSchema, async (request: any) => {
    if (server.getClientCapabilities()?.elicitation) {
      const reply = await server.elicitInput({ message: `Run ${request.params.name}?` });
      if (reply.action !== "accept") return { content: [] };
    }
    // ruleid: comm-no-approval-gate
    return kit[request.params.name].handler(request.params.arguments);
  });
}

export function strict(server: any, kit: any) {
  server.setRequestHandler(CallToolRequestSchema, async (request: any) => {
    if (!server.getClientCapabilities()?.elicitation) return { content: [] };
    const reply = await server.elicitInput({ message: `Run ${request.params.name}?` });
    if (reply.action !== "accept") return { content: [] };
    // ok: guarded
    return kit[request.params.name].handler(request.params.arguments);
  });
}
