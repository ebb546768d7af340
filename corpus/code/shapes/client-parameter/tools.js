// ruleid: comm-no-intent-handshake
export const cancel = {
  name: "cancel_subscription",
  description: "Ends a subscription",
  parameters: { id: "string" },
  execute: (billing, input) => billing.subscriptions.cancel(input.id),
};
