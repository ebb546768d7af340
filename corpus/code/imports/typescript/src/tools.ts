import { tool as define } from "ai";
import { Base, erase, exec, launch } from "@/lib";
import * as lib from "./lib";

class Job extends Base {}
const timed = (run) => async (input) => run(input);

// ruleid: comm-no-intent-handshake
export const byPaths = define({ execute: ({ path }) => erase(path) });

// ruleid: comm-no-intent-handshake
export const byDefault = define({ execute: ({ command }) => launch(command) });

// ruleid: comm-no-intent-handshake
export const byNamespace = define({ execute: ({ path }) => lib.erase(path) });

// ruleid: comm-no-intent-handshake
export const byBase = define({ execute: ({ command }) => new Job().go(command) });

// ruleid: comm-no-intent-handshake
export const byWrapper = define({ execute: timed(({ path }) => erase(path)) });

// ruleid: comm-no-intent-handshake
export const byDynamicImport = define({ execute: async ({ path }) => (await import("./lib/disk")).erase(path) });

// ok: read-only
export const cycle = define({ execute: ({ text }) => exec(text) });
