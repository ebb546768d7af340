import { rmSync } from "node:fs";

// ok: guarded
const wipe = {
  name: "wipe_folder",
  description: "Delete a folder",
  parameters: { type: "object" },
  requiresApproval: true,
  execute: async (input: any) => rmSync(input.path, { recursive: true }),
};

const kit = { wipe_folder: wipe };

export async function executeTool(name: string, input: unknown) {
  const tool = kit[name];
  if (tool.requiresApproval) return "Not in this mode.";
  // ok: guarded
  return tool.execute(input);
}
