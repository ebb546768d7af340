import { rm, stat } from "node:fs/promises";
import OpenAI from "openai";
import { zodFunction } from "openai/helpers/zod";

const client = new OpenAI();

// ruleid: comm-no-intent-handshake
export async function turn(messages, tools, functions) {
  const reply = await client.chat.completions.create({ model: "m", messages, tools });
  for (const call of reply.choices[0].message.tool_calls ?? []) {
    await functions[call.function.name](JSON.parse(call.function.arguments));
  }
}

export const runner = client.chat.completions.runTools({
  model: "m",
  tools: [
    // ruleid: comm-no-intent-handshake
    zodFunction({ name: "remove", function: ({ path }) => rm(path) }),
    // ok: read-only
    zodFunction({ name: "size", function: ({ path }) => stat(path) }),
  ],
});
