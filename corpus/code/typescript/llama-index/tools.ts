import { readFile, rm } from "node:fs/promises";
import { confirm } from "@inquirer/prompts";
import { FunctionTool, tool } from "llamaindex";

// ruleid: comm-no-intent-handshake
export const drop = FunctionTool.from(({ path }) => rm(path), { name: "drop", description: "Removes a file" });

// ok: read-only
export const show = tool({ name: "show", description: "Shows a file", execute: ({ path }) => readFile(path) });

// ok: guarded
export const dropAsked = tool({
  name: "drop_asked",
  description: "Removes a file",
  execute: async ({ path }) => (await confirm({ message: `Remove ${path}?` })) && rm(path),
});
