export const RUNNERS = {
  // ruleid: control-no-approval-gate
  claude: { command: "claude", startFlag: "--dangerously-skip-permissions" },
  // ok: none
  help: { topic: "claude", text: "--dangerously-skip-permissions" },
};
