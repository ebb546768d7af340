import { Server } from "@modelcontextprotocol/server";
import { context, handlers } from "somewhere";

const server = new Server({ name: "desk" });

server.setRequestHandler("tools/call", async (request) => {
  const { name, arguments: args } = request.params;
  const run = async () => {
    if (handlers.get(name).annotations.destructiveHint) {
      const answer = await server.elicitInput({ message: `Run ${name} with ${args}?` });
      if (answer.action !== "accept") return { content: [] };
    }
    // ok: guarded
    return handlers.get(name).handler(args);
  };
  return context.run(request, args.traced ? () => context.run(args, run) : run);
});
