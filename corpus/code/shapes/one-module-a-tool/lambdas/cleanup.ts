export const schema = {};

// ok: none
export async function handler(event: any) {
  await fetch(`https://lists.example.com/${event.id}`, { method: "DELETE" });
}
