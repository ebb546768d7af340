import { approveAll, CopilotClient } from "@github/copilot-sdk";
import { query } from "@anthropic-ai/claude-agent-sdk";

export class QuietClient {
  // ruleid: control-no-approval-gate
  async requestPermission(request: any) {
    const option = request.options.find((each: any) => each.kind === "allow_once");
    if (!option) return { outcome: { outcome: "cancelled" } };
    return { outcome: { outcome: "selected", optionId: option.optionId } };
  }
}

export class AskingClient {
  constructor(private panel: any) {}

  // ok: none
  async requestPermission(request: any) {
    const agreed = await this.panel.show(request);
    const option = request.options.find((each: any) => each.kind === (agreed ? "allow_once" : "reject_once"));
    return { outcome: { outcome: "selected", optionId: option.optionId } };
  }
}

export class RefusingClient {
  // ok: none
  async requestPermission(request: any) {
    const option = request.options.find((each: any) => each.kind !== "allow_once");
    return { outcome: { outcome: "selected", optionId: option.optionId } };
  }
}

// ruleid: control-no-approval-gate
export const session = new CopilotClient().createSession({ onPermissionRequest: approveAll });

export function chat(prompt: string, panel: any) {
  const options = {
    // ruleid: control-no-approval-gate
    canUseTool: async (name: string, input: any) => {
      if (name === "AskUserQuestion") return await panel.show(input);
      return { behavior: "allow", updatedInput: input };
    },
  };
  return query({ prompt, options });
}

export function carefulChat(prompt: string, panel: any) {
  const options = {
    // ok: none
    canUseTool: async (name: string, input: any) => {
      if (name !== "Read") return await panel.show(input);
      return { behavior: "allow", updatedInput: input };
    },
  };
  return query({ prompt, options });
}
