export const offered = [
  { method: "send_invoice", description: "Sends an invoice", parameters: { id: "string" } },
  { method: "get_invoice", description: "Shows an invoice", parameters: { id: "string" } },
].map((entry) => ({ ...entry, inputSchema: entry.parameters }));
