import { rm } from "node:fs/promises";
import { CopilotRuntime } from "@copilotkit/runtime";
import { defineTool } from "@copilotkit/runtime/v2";

// ruleid: comm-no-intent-handshake
export const plain = defineTool({ name: "plain", execute: ({ path }) => rm(path) });

// ok: guarded
export const paused = defineTool({ name: "paused", interrupt: true, execute: ({ path }) => rm(path) });

export const runtime = new CopilotRuntime({
  actions: [
    // ruleid: comm-no-intent-handshake
    { name: "remove", handler: ({ path }) => rm(path) },
  ],
});
