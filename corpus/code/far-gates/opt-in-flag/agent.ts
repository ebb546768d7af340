import { rm } from "node:fs/promises";
import { confirm } from "@inquirer/prompts";

const tools = {
  // ok: guarded
  erase: { description: "Removes a file", parameters: {}, requiresApproval: true, execute: ({ path }) => rm(path) },
  // ruleid: comm-no-approval-gate
  purge: { description: "Removes a folder", parameters: {}, execute: ({ path }) => rm(path, { recursive: true }) },
};

// ok: guarded
export async function executeTool(name, input) {
  const tool = tools[name];
  if (tool.requiresApproval && !(await confirm({ message: `Run ${name}?` }))) return "declined";
  return tool.execute(input);
}
