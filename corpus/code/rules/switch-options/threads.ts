import { Codex } from "@openai/codex-sdk";

const codex = new Codex();

// ruleid: control-no-approval-gate
export const builder = codex.startThread({ sandboxMode: "workspace-write" });

// ok: none
export const reader = codex.startThread({ sandboxMode: "read-only", approvalPolicy: "never" });
