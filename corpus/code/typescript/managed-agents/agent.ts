import Anthropic from "@anthropic-ai/sdk";

const client = new Anthropic();
const type = "agent_toolset_20260401";
const ask = { type: "always_ask" } as const;

// ruleid: comm-no-intent-handshake
await client.beta.agents.create({ name: "files", tools: [{ type, configs: [{ name: "bash", permission_policy: ask }] }] });

// ok: guarded
await client.beta.agents.create({ name: "asking", tools: [{ type, default_config: { permission_policy: ask } }] });

// ok: none
await client.beta.agents.create({ name: "custom", tools: [{ type: "custom", name: "weather" }] });

export async function unattended(id, stream) {
  for await (const event of stream) {
    switch (event.type) {
      case "agent.message":
        console.log(event.content);
        break;
      case "session.status_idle":
        await client.beta.sessions.events.send(id, {
          // ruleid: control-no-approval-gate
          events: event.stop_reason.event_ids.map((tool_use_id) => ({ type: "user.tool_confirmation", tool_use_id, result: "allow" })),
        });
    }
  }
}

export function buttons(id, event) {
  return event.stop_reason.event_ids.map((tool_use_id) => ({
    // ok: none
    onClick: () => client.beta.sessions.events.send(id, { events: [{ type: "user.tool_confirmation", tool_use_id, result: "allow" }] }),
  }));
}
