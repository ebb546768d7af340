import { spawn } from "node:child_process";

export function launch(flags) {
  const words = ["-p", flags.prompt];
  if (!flags.keepPermissions) {
    // ruleid: control-no-approval-gate
    words.push("--dangerously-skip-permissions");
  }
  return spawn("claude", words);
}

export function launchOnRequest(flags) {
  const words = ["-p", flags.prompt];
  if (flags.skipPermissions) {
    // ok: none
    words.push("--dangerously-skip-permissions");
  }
  return spawn("claude", words);
}
