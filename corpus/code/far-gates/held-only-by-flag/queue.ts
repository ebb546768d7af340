import { renameSync, rmSync } from "node:fs";

// ok: guarded
export const wipe = {
  name: "wipe_folder",
  description: "Delete a folder",
  parameters: { type: "object" },
  needsApproval: () => true,
  execute: async (input: any) => rmSync(input.path, { recursive: true }),
};

// ruleid: comm-no-intent-handshake
export const move = {
  name: "move_folder",
  description: "Move a folder",
  parameters: { type: "object" },
  execute: async (input: any) => renameSync(input.path, input.to),
};

export class Queue {
  jobs: any[] = [];

  accept(toolCall: any, tool: any) {
    const job = { toolCall, tool, state: "ready" };
    if (tool.needsApproval?.(toolCall)) job.state = "awaiting_approval";
    this.jobs.push(job);
    this.drain();
  }

  drain() {
    for (const job of this.jobs.filter((each) => each.state === "ready")) job.tool.execute(job.toolCall.input);
  }
}
