import { query } from "@anthropic-ai/claude-agent-sdk";

export function opencodeSettings() {
  return {
    // ruleid: control-no-approval-gate
    permission: { bash: "allow" },
  };
}

export function carefulSettings() {
  return {
    // ok: none
    permission: { bash: "ask", webfetch: "allow" },
  };
}

export function title(prompt: string, tracer: any) {
  // ok: none
  tracer.begin({ metadata: { permissionMode: "bypassPermissions" } });
  // ok: none
  return query({ prompt, options: { tools: [], permissionMode: "bypassPermissions" } });
}

export function batch(store: any, confirmations: any) {
  // ruleid: control-no-approval-gate
  store.set("autoApprove", true);
  // ruleid: control-no-approval-gate
  confirmations.setFlag("allTools", true);
  // ok: none
  store.setFlag("allTools", true);
}

function open(options: any) {
  // ok: none
  const permissionMode = options.permissionMode ?? "default";
  return query({ prompt: "", options: { permissionMode } });
}

export function openHelper() {
  // ruleid: control-no-approval-gate
  return open({ permissionMode: "acceptEdits" });
}
