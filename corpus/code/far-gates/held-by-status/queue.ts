import { wipe } from "./tools";

export const offered = [wipe];

export class Queue {
  jobs: any[] = [];

  constructor(private rules: any) {}

  add(toolCall: any, tool: any) {
    const job = { toolCall, tool, state: "ready" };
    if (this.rules.permissionFor(toolCall) !== "free") job.state = "awaiting_approval";
    this.jobs.push(job);
    this.drain();
  }

  answer(job: any, yes: boolean) {
    job.state = yes ? "ready" : "dropped";
    this.drain();
  }

  drain() {
    for (const job of this.jobs.filter((each) => each.state === "ready")) job.tool.execute(job.toolCall.input);
  }
}
