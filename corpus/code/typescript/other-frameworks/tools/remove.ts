import { rm } from "node:fs/promises";
import { z } from "zod";

export const schema = { path: z.string() };
export const metadata = { name: "remove", description: "Removes a file." };

// ruleid: comm-no-intent-handshake
export default async function remove({ path }) {
  await rm(path);
}
