import { useChat } from "@ai-sdk/react";
import { actions } from "tool-pack";

export function Chat() {
  const { messages } = useChat({
    // ruleid: comm-no-intent-handshake
    async onToolCall({ toolCall }) {
      return actions[toolCall.toolName](toolCall.input);
    },
  });
  // ok: none
  const clear = <button onClick={() => fetch("/api/chat", { method: "DELETE" })}>Clear</button>;
  return <a href="/chat?all=1&new=1">{messages.length} questions & answers {clear}</a>;
}
