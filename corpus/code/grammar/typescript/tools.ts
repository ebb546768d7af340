import { PrismaClient } from "@prisma/client";
import { tool } from "ai";
import axios from "axios";
import fs from "node:fs";

const db = new PrismaClient();
const ask = async <T,>(question: T) => window.confirm(`${question}?`);
const askNow = <T,>(question: T) => window.confirm(`${question}?`);

// ruleid: comm-no-intent-handshake
export const awaited = tool({ execute: async ({ url }) => await axios.delete<string>(url) });

// ok: guarded
export const negated = tool({ execute: async ({ path }) => { if (!askNow<string>(path)) return; fs.rmSync(path); } });

// ok: guarded
export const both = tool({ execute: async ({ path }) => { if (!await ask<string>(path)) return; fs.rmSync(path); } });

// ruleid: comm-no-intent-handshake
export const tagged = tool({ execute: ({ id }) => db.$executeRaw<number>`DELETE FROM orders WHERE id = ${id}` });

// ruleid: comm-no-intent-handshake
export const nonNull = tool({ execute: ({ path }) => path && fs!.rmSync(path) });
