import { rm } from "node:fs/promises";
import { query } from "@anthropic-ai/claude-agent-sdk";
import { tool } from "ai";

// ok: none
export const planning = query({ prompt: "Plan a clean-up", options: { permissionMode: "plan", allowedTools: ["AskUserQuestion"] } });

// ruleid: comm-no-intent-handshake
export const remove = tool({ description: "Call AskUserQuestion before this tool", execute: ({ path }) => rm(path) });
