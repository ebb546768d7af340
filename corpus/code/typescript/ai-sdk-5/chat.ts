import { rm } from "node:fs/promises";
import { dynamicTool, streamText, tool } from "ai";

// ruleid: comm-no-intent-handshake
const plain = tool({ execute: async ({ path }) => rm(path) });

// ruleid: comm-no-intent-handshake
const dynamic = dynamicTool({ execute: async ({ path }) => rm(path) });

// ruleid: comm-no-approval-gate
const flagIgnored = tool({ needsApproval: true, execute: async ({ path }) => rm(path) });

// ok: none
const deleteInBrowser = tool({ description: "Deletes a file once the user agrees" });

export const chat = (model, messages) =>
  streamText({
    model,
    messages,
    tools: {
      plain,
      dynamic,
      flagIgnored,
      deleteInBrowser,
      // ruleid: comm-no-intent-handshake
      inline: { description: "Removes a file", execute: async ({ path }) => rm(path) },
    },
  });
