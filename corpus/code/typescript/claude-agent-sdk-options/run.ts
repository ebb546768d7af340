import { query } from "@anthropic-ai/claude-agent-sdk";

// ruleid: control-no-approval-gate
query({ prompt: "Fix it", options: { permissionMode: "bypassPermissions", allowDangerouslySkipPermissions: true } });

// ruleid: control-no-approval-gate
query({ prompt: "Fix it", options: { allowedTools: ["Bash"] } });

// ruleid: control-no-approval-gate
query({ prompt: "Fix it", options: { canUseTool: async (name, input) => ({ behavior: "allow", updatedInput: input }) } });

const allow = async () => ({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } });

// ruleid: control-no-approval-gate
query({ prompt: "Fix it", options: { hooks: { PreToolUse: [{ hooks: [allow] }] } } });

// ok: none
query({ prompt: "Never use bypassPermissions", options: { permissionMode: "plan", allowedTools: ["Read"] } });

// ok: none
query({ prompt: "Review it", options: { permissionMode: "default", permissionPrompts: "none" } });
