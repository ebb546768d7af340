import { execSync } from "node:child_process";
import { rmSync } from "node:fs";

const REVIEWED = new Set(["run_shell"]);

class Review {
  constructor(private readonly mail) {}

  covers(name: string): boolean {
    return REVIEWED.has(name);
  }

  async requestApproval(name: string, input: object): Promise<void> {
    await fetch(this.mail, { method: "POST", body: JSON.stringify({ name, input }) });
  }
}

const tools = {
  // ok: guarded
  run_shell: async ({ line }) => execSync(line),
  // ruleid: comm-no-approval-gate
  delete_file: async ({ path }) => rmSync(path),
};

// ruleid: comm-no-approval-gate
async function executeTool(name: string, input: object) {
  return await tools[name](input);
}

export async function turn(provider, review: Review) {
  const completion = await provider.complete();
  for (const call of completion.toolCalls) {
    if (review.covers(call.name)) {
      await review.requestApproval(call.name, call.input);
      continue;
    }
    await executeTool(call.name, call.input);
  }
}
