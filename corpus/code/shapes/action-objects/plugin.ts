// ruleid: comm-no-intent-handshake
export const closeIssue = {
  name: "CLOSE_ISSUE",
  similes: ["finish issue"],
  description: "Closes an issue",
  handler: async (runtime, message) => runtime.getService("tracker").issues.update({ id: message.id, state: "closed" }),
};
