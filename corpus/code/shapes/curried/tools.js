import { directoryTool } from "./factory.js";

// ruleid: comm-no-intent-handshake
export const invite = directoryTool({
  name: "inviteMember",
  description: "Invites someone",
  parameters: { email: "string" },
  execute: (client) => async (input) => client.invitations.createInvitation(input),
});

// ok: read-only
export const members = directoryTool({
  name: "listMembers",
  description: "Lists everyone",
  parameters: {},
  execute: (client) => async () => client.members.list(),
});
