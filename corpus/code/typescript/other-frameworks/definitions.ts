import { rm } from "node:fs/promises";
import { toolDefinition } from "@tanstack/ai";

const plain = toolDefinition({ name: "plain", description: "Removes a file." });
const held = toolDefinition({ name: "held", description: "Removes a file.", needsApproval: true });

// ruleid: comm-no-intent-handshake
export const first = plain.server(({ path }) => rm(path));

// ok: guarded
export const second = held.server(({ path }) => rm(path));

// ok: guarded
export const third = toolDefinition({ name: "chained", needsApproval: true }).server(({ path }) => rm(path));
