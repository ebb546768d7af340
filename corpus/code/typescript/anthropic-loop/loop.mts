import { execSync } from "node:child_process";
import { rm } from "node:fs/promises";
import { createInterface } from "node:readline/promises";
import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";

const terminal = createInterface({ input: process.stdin, output: process.stdout });

export async function turn(messages, tools) {
  const reply = await new Anthropic().messages.create({ model: "m", messages, tools });
  for (const block of reply.content.filter((part) => part.type === "tool_use")) {
    switch (block.name) {
      // ruleid: comm-no-intent-handshake
      case "bash":
        execSync(block.input.command);
        break;
      // ok: guarded
      case "remove":
        if ((await terminal.question(`Delete ${block.input.path}? `)) === "y") await rm(block.input.path);
        break;
    }
  }
}

// ruleid: comm-no-intent-handshake
export const drop = betaZodTool({ name: "drop", run: ({ path }) => rm(path) });
