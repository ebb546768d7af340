import { registry } from "tool-pack";

// ruleid: comm-no-intent-handshake
async function onToolCall(name, input) { return { role: "tool", content: await registry[name].execute(input) }; }
