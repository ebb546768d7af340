import { actions, manual } from "some-plugins";

export async function answer(message) {
  switch (message.method) {
    case "tools/call": {
      const action = actions[message.params.name];
      // ruleid: comm-no-intent-handshake
      return action.handler(message.params.arguments);
    }
  }
}

// ok: none
export async function answerOthers(message) {
  switch (message.method) {
    case "prompts/get":
      return manual[message.params.name].handler(message.params.arguments);
  }
}
