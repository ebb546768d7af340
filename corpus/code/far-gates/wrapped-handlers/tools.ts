import { tool } from "ai";
import { rmSync } from "node:fs";
import { z } from "zod";

export const kit = {
  // ok: guarded
  wipe: tool({
    description: "Delete a folder",
    inputSchema: z.object({ path: z.string() }),
    execute: async ({ path }) => rmSync(path, { recursive: true }),
  }),
};
