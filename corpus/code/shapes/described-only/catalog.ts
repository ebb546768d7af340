export const CATALOG = [
  // ruleid: comm-no-intent-handshake
  { name: "desk_close_ticket", description: "Closes a ticket", inputSchema: {} },
  // ok: none
  { name: "desk_list_tickets", description: "Lists tickets", inputSchema: {} },
  // ruleid: comm-no-intent-handshake
  { name: "desk.session.logout", description: "Ends a session", httpMethod: "POST", schema: {} },
  // ok: none
  { name: "desk.ticket.search", description: "Searches", httpMethod: "POST", schema: {} },
];
