var __name = (target, value) => Object.defineProperty(target, "name", { value });

// ruleid: comm-no-intent-handshake
export var closeTicket = {
  name: "CLOSE_TICKET",
  similes: ["FINISH_TICKET"],
  description: "Closes a ticket",
  handler: /* @__PURE__ */ __name(async (runtime, message) => {
    await fetch(`https://desk.example.com/tickets/${message.id}`, { method: "DELETE" });
  }, "handler"),
};
