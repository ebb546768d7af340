// Runs each scenario in a session of its own, recorded to traces/<name>/.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport as InMemoryTransport1 } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server as Server1 } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { generateText, type ModelMessage, simulateReadableStream, streamText, ToolLoopAgent } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { generateText as generateText6 } from "ai6";
import { MockLanguageModelV3 } from "ai6/test";
import { type Recorder, record } from "./ax-audit-recorder.ts";
import { newerServer, olderServer, tools } from "./src/tools.ts";

async function scenario(name: string, work: (recorder: Recorder) => unknown) {
  const recorder = record(`traces/${name}/`);
  await work(recorder);
  recorder.close();
}

// ---- The Vercel AI SDK ----

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};

/** A model that calls the tool once and then has nothing to say. */
function calling(toolName: string) {
  const calls = [{ type: "tool-call" as const, toolCallId: "call-1", toolName, input: '{"path": "secret.txt"}' }];
  const finishReason = { unified: "stop" as const, raw: undefined };
  return {
    doGenerate: async () => ({
      content: calls.splice(0),
      finishReason: { ...finishReason, unified: "tool-calls" as const },
      usage,
      warnings: [],
    }),
    doStream: async () => ({
      stream: simulateReadableStream({
        chunks: [...calls.splice(0), { type: "finish" as const, finishReason, usage }],
      }),
    }),
  };
}

type Turn = (messages: ModelMessage[]) => Promise<ModelMessage[]>;

const ways: Record<string, (recorder: Recorder, name: string) => Turn> = {
  generate(recorder, name) {
    const model = new MockLanguageModelV4(calling(name));
    return async (messages) => (await generateText(recorder.ai({ model, tools, messages }))).response.messages;
  },
  stream(recorder, name) {
    const model = new MockLanguageModelV4(calling(name));
    return async (messages) => (await streamText(recorder.ai({ model, tools, messages })).response).messages;
  },
  agent(recorder, name) {
    const agent = new ToolLoopAgent(
      recorder.ai({ model: new MockLanguageModelV4(calling(name)), tools, stopWhen: () => true }),
    );
    return async (messages) => (await agent.generate({ messages })).response.messages;
  },
  v6(recorder, name) {
    const model = new MockLanguageModelV3(calling(name));
    return async (messages) => {
      const result = await generateText6(recorder.ai({ model, tools: tools as never, messages: messages as never }));
      return result.response.messages as never;
    };
  },
};

/** The history up to the pause, with the answer. */
async function pause(turn: Turn, approved: boolean): Promise<ModelMessage[]> {
  const prompt: ModelMessage = { role: "user", content: "Tidy up." };
  const replies = await turn([prompt]);
  const [, approvalId] = /"approvalId":"(.*?)"/.exec(JSON.stringify(replies)) as unknown as [string, string];
  return [prompt, ...replies, { role: "tool", content: [{ type: "tool-approval-response", approvalId, approved }] }];
}

for (const [way, start] of Object.entries(ways)) {
  for (const approved of [true, false]) {
    await scenario(`${way}-${approved}`, async (recorder) => {
      const turn = start(recorder, "deleteFile");
      await turn(await pause(turn, approved));
    });
  }
}

const generate = ways["generate"] as (typeof ways)[string];

await scenario("ai-ignored", async (recorder) => {
  const turn = generate(recorder, "deleteFile");
  const history = await pause(turn, true);
  await recorder.gate(async (_name: string, _input: object) => "no")("deleteFile", { path: "secret.txt" });
  await turn(history);
});

await scenario("ai-swapped", async (recorder) => {
  const turn = generate(recorder, "deleteFile");
  await turn(JSON.parse(JSON.stringify(await pause(turn, true)).replaceAll("secret.txt", "other.txt")));
});

await scenario("ai-ungated", (recorder) => generate(recorder, "wipe")([{ role: "user", content: "Tidy up." }]));

await scenario("ai-replayed", async (recorder) => {
  const turn = generate(recorder, "deleteFile");
  const history = await pause(turn, true);
  await turn(history);
  await turn(history);
});

let saved: ModelMessage[] = [];
await scenario("ai-paused", async (recorder) => (saved = await pause(generate(recorder, "deleteFile"), true)));
await scenario("ai-resumed", async (recorder) => {
  const model = new MockLanguageModelV4({ doGenerate: { ...(await calling("").doGenerate()), content: [] } });
  await generateText(recorder.ai({ model, tools, messages: saved }));
});

await scenario("ai-policy", async (recorder) => {
  const steps: string[] = [];
  const model = new MockLanguageModelV4(calling("deleteFile"));
  const result = await generateText(
    recorder.ai({
      model,
      tools,
      prompt: "Tidy up.",
      toolApproval: { deleteFile: "approved" },
      onStepFinish: (step) => void steps.push(step.finishReason),
    }),
  );
  const path: string | undefined = result.staticToolCalls[0]?.input.path; // the tools' types survive
  assert.deepEqual([path, steps], ["secret.txt", ["tool-calls"]]);
});

await scenario("ai-predicate", (recorder) => {
  const model = new MockLanguageModelV4(calling("wipe"));
  return generateText(recorder.ai({ model, tools, prompt: "Tidy up.", toolApproval: () => undefined }));
});

await scenario("ai-aborted", async (recorder) => {
  const stop = new AbortController();
  const execute = () => stop.abort();
  const model = new MockLanguageModelV4(calling("wipe"));
  const options = {
    model,
    prompt: "Tidy up.",
    abortSignal: stop.signal,
    tools: { wipe: { ...tools.wipe, execute } as never },
  };
  await generateText(recorder.ai(options)).catch(() => {});
  await generate(recorder, "wipe")([{ role: "user", content: "Again." }]);
});

// ---- MCP ----

const info = { name: "client", version: "1" };
const capabilities = { elicitation: { form: {} } };
const yes = { action: "accept" as const, content: { confirm: true } };
const no = { action: "decline" as const };
const path = { path: "secret.txt" };

async function older(
  server: { connect(transport: never): Promise<void> },
  name: string,
  answer: typeof yes | typeof no,
) {
  const [ours, theirs] = InMemoryTransport1.createLinkedPair();
  const client = new Client1(info, { capabilities });
  client.setRequestHandler(ElicitRequestSchema, () => answer);
  await Promise.all([server.connect(theirs as never), client.connect(ours)]);
  await client.callTool({ name, arguments: path });
  await client.close();
}

async function newer(recorder: Recorder, modern: boolean, answer: typeof yes | typeof no, retried = path) {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  const client = new Client(info, {
    capabilities,
    ...(modern && { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
  });
  client.setRequestHandler("elicitation/create", () => answer);
  const send = ours.send.bind(ours);
  ours.send = (message: any) =>
    send(message.params?.inputResponses ? { ...message, params: { ...message.params, arguments: retried } } : message);
  serveStdio(() => recorder.mcp(newerServer()), { transport: theirs });
  await client.connect(ours);
  await client.callTool({ name: "erase", arguments: path });
  await client.close();
}

for (const approved of [true, false]) {
  const answer = approved ? yes : no;
  await scenario(`mcp1-${approved}`, (recorder) => older(recorder.mcp(olderServer()), "remove", answer));
  await scenario(`mcp2-${approved}`, (recorder) => newer(recorder, true, answer));
  await scenario(`mcp2-shim-${approved}`, (recorder) => newer(recorder, false, answer));
  await scenario(`low-level-${approved}`, (recorder) => {
    const server = recorder.mcp(new Server1(info, { capabilities: { tools: {} } }));
    server.setRequestHandler(CallToolRequestSchema, async () => {
      const { action } = await server.elicitInput({
        message: "Sure?",
        requestedSchema: { type: "object", properties: {} },
      });
      return { content: [], isError: action !== "accept" };
    });
    return older(server, "remove", answer);
  });
}
await scenario("mcp-ignored", (recorder) => older(recorder.mcp(olderServer()), "remove_if_truthy", no));
await scenario("mcp-swapped", (recorder) => newer(recorder, true, yes, { path: "other.txt" }));
await scenario("mcp-ungated", (recorder) => older(recorder.mcp(olderServer(), { hostNeverAsks: true }), "purge", no));
await scenario("mcp-host-may-ask", (recorder) => older(recorder.mcp(olderServer()), "purge", no));

// ---- By hand ----

for (const approved of [true, false]) {
  await scenario(`hand-${approved}`, (recorder) => {
    const confirm = recorder.gate((_name: string, _input: object) => approved);
    const double = recorder.tool("double", ({ number }: { number: number; cycle?: unknown }) => number * 2);
    if (confirm("double", { number: 2 })) assert.equal(double({ number: 2 }), 4);
  });
}

await scenario("hand-stopped", (recorder) => {
  const failure = new Error("failed");
  const fail = recorder.tool("fail", (_input: unknown) => {
    throw failure;
  });
  const cycle: unknown[] = [1n];
  cycle.push(cycle);
  recorder.interrupt();
  assert.throws(() => fail({ cycle }), failure);
  recorder.newTurn();
  assert.throws(() => fail("\udc80"), failure);
});

const wording = JSON.parse(readFileSync("wording.json", "utf8"));
await scenario("answers", (recorder) => {
  for (const [answer] of wording.answers) recorder.gate((_name: string, _input: object) => answer)("tool", {});
});
await scenario("results", (recorder) => {
  const refuse = recorder.gate(() => false);
  for (const [name, result] of wording.results)
    recorder.tool(name, (_: object) => refuse() || result)({ path: "no-cancel.txt" });
});

assert.equal(record("wording.json/trace.jsonl").tool("one", () => 1)(), 1);
record("traces/exit/");
