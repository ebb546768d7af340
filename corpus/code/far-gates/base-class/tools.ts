import { rm } from "node:fs/promises";
import { CarefulTool } from "./base.js";

// ok: guarded
export class Remove extends CarefulTool {
  name = "remove";
  protected act({ path }) {
    return rm(path);
  }
}

// ruleid: comm-no-intent-handshake
export class Purge extends CarefulTool {
  name = "purge";
  protected act({ path }) {
    return rm(path, { recursive: true });
  }
  async _call(input) {
    return this.act(input);
  }
}
