import { spawn } from "node:child_process";

export function edit(task: string) {
  // ruleid: control-no-approval-gate
  return spawn("cursor-agent", ["--print", "--force", task]);
}

export function trustedWords() {
  // ruleid: control-no-approval-gate
  return ["--trust", "--force"];
}

export function tidy(folder: string) {
  // ok: none
  return spawn("git", ["worktree", "remove", "--force", folder]);
}

export function ask(task: string) {
  // ruleid: control-no-approval-gate
  return spawn("gemini", ["-y", "-p", task]);
}

export function fetchAndAsk(task: string) {
  // ok: none
  return spawn("npx", ["-y", "@google/gemini-cli", "-p", task]);
}
