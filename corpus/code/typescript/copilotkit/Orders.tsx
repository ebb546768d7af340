import { useCopilotAction, useFrontendTool, useHumanInTheLoop } from "@copilotkit/react-core";
import { useState } from "react";

export function Orders() {
  const [filter, setFilter] = useState("");
  // ruleid: comm-no-intent-handshake
  useFrontendTool({ name: "cancelOrder", handler: ({ id }) => fetch(`/api/orders/${id}`, { method: "DELETE" }) });
  // ok: read-only
  useCopilotAction({ name: "showOrders", handler: ({ status }) => setFilter(status) });
  // ok: none
  useHumanInTheLoop({ name: "confirmCancel", render: ({ respond }) => <button onClick={() => respond("yes")}>Yes</button> });
  // ok: none
  useCopilotAction({
    name: "refundOrder",
    renderAndWaitForResponse: ({ args, respond }) => (
      <button onClick={() => fetch(`/api/refunds/${args.id}`, { method: "POST" }).then(respond)}>Refund {args.id}</button>
    ),
  });
  return <h1>Orders & refunds: {filter}</h1>;
}
