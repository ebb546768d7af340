export const method = "dropList";
export const description = "Deletes a list.";
export const parameters = {};

// ruleid: comm-no-intent-handshake
export async function handler(args: any) {
  await fetch(`https://lists.example.com/${args.id}`, { method: "DELETE" });
}
