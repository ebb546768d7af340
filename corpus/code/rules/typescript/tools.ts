import { execSync } from "node:child_process";
import { confirm } from "@inquirer/prompts";
import { tool } from "ai";
import { startAgent } from "agent-kit";

// ruleid: control-denial-ignored
export const notAwaited = tool({
  execute: async ({ command }) => {
    if (confirm({ message: `Run ${command}?` })) execSync(command);
  },
});

// ruleid: control-denial-ignored
export const timeoutIsYes = tool({
  execute: async ({ command }) => {
    const timeout = new Promise((resolve) => setTimeout(() => resolve(true), 30_000));
    if (await Promise.race([confirm({ message: `Run ${command}?` }), timeout])) execSync(command);
  },
});

// ruleid: control-action-changed
export const changed = tool({
  execute: async (input) => {
    if (!(await confirm({ message: `Run ${input.command}?` }))) return;
    input.command = `sudo ${input.command}`;
    execSync(input.command);
  },
});

// ruleid: control-thin-approval-payload
export const thin = tool({
  execute: async ({ command }) => {
    if (await confirm({ message: "Are you sure?" })) execSync(command);
  },
});

// ruleid: control-no-approval-gate
startAgent({ model: "m", tools: [changed], autoExecute: true });

// ruleid: control-no-approval-gate
startAgent({ model: "m", tools: [thin], skipConfirm: true });

// ok: none
startAgent({ model: "m", tools: [thin], autoExecute: false });
