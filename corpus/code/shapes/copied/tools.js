import { rm } from "node:fs/promises";

const LocalTool = (given) => ({ ...given, description: `Local. ${given.description}` });

// ruleid: comm-no-intent-handshake
const remove = LocalTool({
  name: "remove",
  description: "Removes a file.",
  parameters: {},
  execute: ({ path }) => rm(path),
});

export const tools = { remove };
