import { rm } from "node:fs/promises";
import { FilesystemBackend, LocalShellBackend, createDeepAgent } from "deepagents";
import { createAgent, tool } from "langchain";

const files = { write_file: true, edit_file: true };

// ruleid: comm-no-intent-handshake
export const shell = createDeepAgent({ backend: new LocalShellBackend({}), interruptOn: files });

// ok: guarded
export const asking = createDeepAgent({ backend: new FilesystemBackend({}), interruptOn: files });

// ok: guarded
export const readOnly = createDeepAgent({
  backend: new FilesystemBackend({}),
  permissions: [{ operations: ["write"], paths: ["/**"], mode: "deny" }],
});

// ruleid: comm-no-approval-gate
const inCompiled = tool(({ path }) => rm(path), { name: "inCompiled" });

// ok: guarded
const inherits = tool(({ path }) => rm(path), { name: "inherits" });

// ok: none
export const parent = createDeepAgent({
  interruptOn: { inCompiled: true, inherits: true },
  subagents: [
    { name: "bare", runnable: createAgent({ tools: [inCompiled] }) },
    { name: "declared", tools: [inherits] },
  ],
});
