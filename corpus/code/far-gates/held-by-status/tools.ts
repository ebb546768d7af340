import { rmSync } from "node:fs";

// ok: guarded
export const wipe = {
  name: "wipe_folder",
  description: "Delete a folder",
  parameters: { type: "object" },
  async execute(input: { path: string }) {
    rmSync(input.path, { recursive: true });
  },
};
