import { actions } from "tool-pack";

// ruleid: comm-no-intent-handshake
export const executeTool = (name: string, args: unknown) => actions[name](args);

// ruleid: comm-no-intent-handshake
export async function runAction(action) {
  return actions.get(action.type).run(action.payload);
}

export class Session {
  constructor(private tools: Tool[]) {}

  // ruleid: comm-no-intent-handshake
  async performAction(name: string, args: unknown) {
    return this.tools.find((tool) => tool.name === name)?.execute(args);
  }

  // ok: guarded
  async handleToolCall(call) {
    if (!window.confirm(`Run ${call.name} with ${JSON.stringify(call.args)}?`)) return "declined";
    return actions[call.name](call.args);
  }
}

// ok: none
export const emit = (listeners, event) => listeners[event.type](event);

// ok: none
export function onToolCall(call) {
  console.log(call.name, call.args);
}
