import { execFileSync, execSync } from "node:child_process";
import { tool } from "ai";
import express from "express";
import { tool as icon } from "icon-set";

const notes = new Map<string, string>();
const VERSION = /(\d+)\.(\d+)/;

// ok: read-only
export const version = tool({ execute: async ({ text }) => VERSION.exec(text) });

// ok: read-only
export const history = tool({ execute: async () => execFileSync("git", ["log", "--oneline"]) });

// ok: read-only
export const dropNote = tool({ execute: async ({ key }) => notes.delete(key) });

// ok: read-only
export const viewer = tool({
  execute: () => fetch("https://api.example.com/graphql", { method: "POST", body: JSON.stringify({ query: "query { viewer { id } }" }) }),
});

// todook: none
export const wrench = icon("wrench", () => execSync("make icons"));

// ok: none
express().post("/build", (request) => execSync(request.body.command));

// ok: none
export const prompt = `Example: tool({ execute: ({ command }) => execSync(command) }) with autoExecute: true`;
