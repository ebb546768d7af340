import { execSync, spawn } from "node:child_process";

const UNCHECKED = "--dangerously-skip-permissions";

export function review(folder: string, task: string) {
  // ruleid: control-no-approval-gate
  execSync(`cd ${folder} && claude -p ${task} --dangerously-skip-permissions`);
}

export function explain() {
  // ok: none
  console.log("claude --dangerously-skip-permissions");
  // ok: none
  const usage = "claude --dangerously-skip-permissions";
  // ok: none
  execSync("echo claude --dangerously-skip-permissions");
  return usage;
}

export const WORKER = {
  // ruleid: control-no-approval-gate
  launchCommand: () => "codex --full-auto",
  // ok: none
  exampleCommand: "codex --yolo",
};

export function triage(task: string) {
  // ruleid: control-no-approval-gate
  return spawn("claude", ["-p", task, UNCHECKED]);
}

export function isUnchecked(given: string[]) {
  // ok: none
  return given.includes(UNCHECKED) || ["--yolo", "--full-auto"].includes(given[0]);
}

export function inShell(task: string) {
  // ruleid: control-no-approval-gate
  return spawn("bash", ["-lc", `gemini --yolo -p ${task}`]);
}

export function withMode(chosen: any) {
  // ruleid: control-no-approval-gate
  const permissionMode = chosen.mode ?? "bypassPermissions";
  // ok: none
  return spawn("claude", ["--permission-mode", permissionMode]);
}
