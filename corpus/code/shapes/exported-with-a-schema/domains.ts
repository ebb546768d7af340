import { z } from "zod";

export const removeDomainSchema = z.object({ name: z.string().describe("The domain to remove") });

// ruleid: comm-no-intent-handshake
export async function removeDomain(args: any) {
  await fetch(`https://hosting.example.com/domains/${args.name}`, { method: "DELETE" });
}

// ok: none
export async function removeAll() {
  await fetch("https://hosting.example.com/domains", { method: "DELETE" });
}
