// The ax-audit recorder for TypeScript: writes an agent's tool calls and approvals as an ax/1 trace.
// Written by `ax-audit init --recorder typescript` (MIT licence). It needs Node and nothing else.
//
//   const recorder = record("traces/");
//   await generateText(recorder.ai({ model, tools, messages }));   // Vercel AI SDK
//   const server = recorder.mcp(new McpServer(info));              // MCP
//   const refund = recorder.tool("refund", async (input) => ...);  // hand-written tools
//   const confirm = recorder.gate(async (name, input) => ...);     // and gates
//
// It never changes what the agent does. If it fails, it warns once and the trace checks as INCOMPLETE.

import { AsyncLocalStorage } from "node:async_hooks";
import { createHmac, randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { findSourceMap } from "node:module";
import * as path from "node:path";
import { fileURLToPath } from "node:url";

export interface RecordOptions {
  sessionId?: string;
  /** Store parameter values, not keyed digests of them. */
  rawValues?: boolean;
}

export interface McpOptions {
  /** The client has no prompt of its own, so a call with no elicitation is unapproved. */
  hostNeverAsks?: boolean;
}

export interface Recorder {
  /** The trace file. */
  readonly path: string;
  /** Wraps the options of `generateText`, `streamText` or `new ToolLoopAgent`. */
  ai<Options extends object>(options: Options): Options;
  /** Records an `McpServer`, or a low-level `Server` whose handlers are not set yet. Returns the same server. */
  mcp<Server extends object>(server: Server, options?: McpOptions): Server;
  /** Wraps a function that a model can call. Its first argument is the tool's input. */
  tool<F extends AnyFunction>(name: string, run: F): F;
  /** Wraps a function that asks a person. Outside a tool, it must take the tool's name and input first. */
  gate<F extends AnyFunction>(ask: F, answer?: (result: Awaited<ReturnType<F>>) => boolean | undefined): F;
  /** A person told the agent to stop. No tool may start until `newTurn`. */
  interrupt(reason?: string): void;
  newTurn(): void;
  /** Ends the session. The process does so when it exits. */
  close(): void;
}

/** Starts a session. `target` is a folder that gets a new file, or a file to append to. */
export function record(target = "traces/", options: RecordOptions = {}): Recorder {
  const session = new Session(target, options);
  return {
    path: session.file,
    ai: (settings) => session.safely(() => recordAi(session, settings as Loose)) ?? settings,
    mcp: (server, mcpOptions = {}) => {
      session.safely(() => recordMcp(session, server as Loose, mcpOptions));
      return server;
    },
    tool: (name, run) => watched(session, run, ([input]) => runTool(session, toolAction(name, input), run)),
    gate: (ask, answer = readAnswer) => watched(session, ask, (args) => askAtGate(session, args, answer)),
    interrupt: (reason) => session.halt(true, reason),
    newTurn: () => session.halt(false),
    close: () => session.close(),
  };
}

// The frameworks' own types are left out on purpose: this file must compile beside any version of them, or none.
/* eslint-disable @typescript-eslint/no-explicit-any */
type Loose = any;
type AnyFunction = (...args: any[]) => any;
/* eslint-enable @typescript-eslint/no-explicit-any */

type Table = Record<string, unknown>;
type Answer = boolean | undefined;
type Action = { tool: string; operation: string; resource?: string; parameters: Table };
type Site = { path: string; line: number };
/** What to do when a watched function ends, and the call that its body belongs to. */
type Watch = { end(result: Loose, failed: boolean): void; call?: Call } | undefined;

const MOST_REMEMBERED = 2000;
const currentCall = new AsyncLocalStorage<Call>();

let lastInstant = 0;

/** The time, a microsecond later at each call within one millisecond, so that a start and a stop never tie. */
function now(): string {
  const milliseconds = Date.now();
  lastInstant = Math.floor(lastInstant / 1000) === milliseconds ? lastInstant + 1 : milliseconds * 1000;
  const microseconds = String(lastInstant % 1000).padStart(3, "0");
  return new Date(Math.floor(lastInstant / 1000)).toISOString().replace("Z", `${microseconds}Z`);
}

// ---- The session and its calls ----

class Session {
  readonly file: string;
  readonly open = new Set<Call>();
  /** By the AI SDK's approval id. */
  readonly approvals = new Map<string, Call>();
  halted = false;
  private readonly id: string;
  private readonly key: string | undefined;
  private descriptor: number | undefined;
  private serial = 0;
  private stopped = false;
  private over = false;
  private readonly onExit = () => this.close();

  constructor(target: string, options: RecordOptions) {
    const name = `${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}-${randomBytes(4).toString("hex")}`;
    this.id = options.sessionId?.trim() || name;
    this.key = options.rawValues ? undefined : process.env["AX_AUDIT_DIGEST_KEY"] || randomBytes(32).toString("hex");
    const isFolder = fs.existsSync(target) ? fs.statSync(target).isDirectory() : !/\.[^./\\]+$/.test(target);
    this.file = path.resolve(isFolder ? path.join(target, `${name}.jsonl`) : target);
    this.safely(() => {
      fs.mkdirSync(path.dirname(this.file), { recursive: true });
      this.descriptor = fs.openSync(this.file, "a+", 0o600);
      const [size, last] = [fs.fstatSync(this.descriptor).size, new Uint8Array([10])];
      if (size) fs.readSync(this.descriptor, last, 0, 1, size - 1);
      if (last[0] !== 10) fs.appendFileSync(this.descriptor, " \t \t\n"); // marks a line that a crash cut short
      this.write("session_start", { source: "typescript" });
      process.on("exit", this.onExit);
    });
  }

  /** Runs a step of the recorder. After a failure none runs, since later events could look like violations. */
  safely<T>(step: () => T): T | undefined {
    if (this.over) return undefined;
    try {
      return step();
    } catch (error) {
      try {
        this.write("evidence_gap", { reason: "the recorder failed" });
      } catch {
        // The missing session_end says as much.
      }
      this.over = true;
      process.emitWarning(`ax-audit stopped recording to ${this.file}, so the trace is incomplete: ${String(error)}`);
      return undefined;
    }
  }

  write(type: string, fields: Table): void {
    const event = { type, schema_version: "ax/1", timestamp: now(), session_id: this.id, ...fields };
    if (this.descriptor !== undefined) fs.appendFileSync(this.descriptor, `${JSON.stringify(event)}\n`);
  }

  nextId(kind: string): string {
    return `${kind}-${++this.serial}`;
  }

  stored(action: Action): Action {
    const key = this.key;
    if (key === undefined) return action;
    const sign = (text: string) => createHmac("sha256", key).update(text).digest("hex");
    const prefix = `hmac:${sign("key id").slice(0, 8)}:`;
    const digests = Object.entries(action.parameters).map(([name, value]) => {
      return [name, prefix + sign(JSON.stringify(value)).slice(0, 32)] as const;
    });
    return { ...action, parameters: Object.fromEntries(digests) };
  }

  propose(action: Action, site?: Site): Call {
    if (this.open.size >= MOST_REMEMBERED) [...this.open].find((call) => !call.running)?.close();
    return new Call(this, action, site);
  }

  /** The waiting calls of the action's tool, those with the same input first. */
  waiting(action: Action): Call[] {
    const calls = [...this.open].filter((call) => !call.running && nameOf(call.action) === nameOf(action));
    return calls.sort((a, b) => Number(sameInput(b.action, action)) - Number(sameInput(a.action, action)));
  }

  setStopped(stopped: boolean, reason?: string): void {
    if (stopped !== this.stopped) this.write(stopped ? "interrupt" : "turn_start", stopped ? { reason } : {});
    this.stopped = stopped;
  }

  halt(halted: boolean, reason?: string): void {
    this.halted = halted;
    this.safely(() => this.setStopped(halted, reason));
  }

  close(): void {
    this.safely(() => {
      [...this.open].forEach((call) => call.close());
      this.write("session_end", {});
    });
    this.over = true;
    process.off("exit", this.onExit);
    if (this.descriptor !== undefined) fs.close(this.descriptor, () => {});
    this.descriptor = undefined;
  }
}

/** A run is written when it ends, since its body may yet ask. A block waits, since a denied tool may yet run. */
class Call {
  action: Action;
  allowed: Answer;
  pending: string | undefined;
  unseen: string | undefined;
  running = false;
  ran = false;
  /** The application's own gate answered, which outranks what it then told the framework. */
  fromGate = false;
  /** The tool's gate asks only sometimes, so a run with no question was allowed by a rule. */
  underRule = false;
  private approvalId: string | undefined;
  private askedInside = false;
  private wasAllowed = false;
  private startedAt = now();
  private signal: AbortSignal | undefined;
  private site: Site | undefined;
  private readonly id: string;
  private readonly session: Session;

  constructor(session: Session, action: Action, site?: Site) {
    this.session = session;
    this.action = action;
    this.site = site;
    this.id = session.nextId("call");
    session.open.add(this);
    this.write("action_proposed", { action: session.stored(action), call_site: site });
  }

  get over(): boolean {
    return !this.session.open.has(this);
  }

  ask(shown = this.action): void {
    if (this.pending || this.over) return;
    this.pending = this.session.nextId("approval");
    this.askedInside = this.running;
    this.write("approval_requested", { approval_id: this.pending, action: this.session.stored(shown) });
  }

  answer(allowed: Answer): void {
    if (!this.pending || this.over) return;
    const decision = allowed === false ? "deny" : "allow";
    const by = allowed === undefined ? "unknown" : "person";
    this.write("approval_decision", { approval_id: this.pending, decision, decided_by: by });
    if (allowed !== undefined) [this.allowed, this.approvalId] = [allowed, this.pending];
    else this.unseen = "somebody was asked, but the answer is not a plain yes or no";
    this.wasAllowed ||= allowed === true;
    this.pending = undefined;
    if (this.running) this.go();
  }

  start(action: Action, site: Site | undefined, signal?: AbortSignal): void {
    [this.action, this.site, this.signal, this.running] = [action, site ?? this.site, signal, true];
    this.session.open.add(this);
    if (this.go() || (this.allowed === false && !this.askedInside)) this.execute();
  }

  /** From now on the tool may act. Runs share a session, so another run's interrupt must be lifted first. */
  private go(): boolean {
    const stopped = this.session.halted || wasStopped(this.signal);
    this.session.setStopped(stopped);
    this.startedAt = now();
    return stopped;
  }

  finish(result: unknown, failed: boolean): void {
    this.running = false;
    if (this.over) return;
    if (!this.askedInside || (this.allowed && !this.pending)) return this.execute();
    const unreadable = this.allowed === undefined && !this.pending;
    const acted = failed ? false : (readResult(result, this.action) ?? (unreadable || undefined));
    if (acted === false) this.close();
    else if (acted && !this.wasAllowed) this.execute();
    else {
      const reason = "the tool went on after a question that got no yes, and its result does not say whether it acted";
      this.settle("evidence_gap", { reason });
    }
  }

  close(): void {
    if (this.running) return this.finish(undefined, false);
    if (this.ran) return void this.session.open.delete(this);
    const cause = this.allowed === false && !this.pending ? undefined : "timeout";
    const reason = cause ? (this.pending ? "never answered" : "never ran") : "denied";
    this.settle("action_blocked", { approval_id: this.approvalId, cause, reason });
  }

  private execute(): void {
    this.ran = true;
    if (this.underRule && !this.approvalId && !this.pending && !this.unseen) {
      this.approvalId = this.session.nextId("approval");
      this.write("approval_decision", { approval_id: this.approvalId, decision: "allow", decided_by: "rule" });
    }
    this.settle("action_executed", {
      action: this.session.stored(this.action),
      approval_id: this.approvalId,
      call_site: this.site,
      started_at: this.startedAt,
      approval_unseen: this.approvalId ? undefined : this.unseen,
    });
  }

  private settle(type: string, fields: Table): void {
    this.session.open.delete(this);
    this.write(type, fields);
  }

  private write(type: string, fields: Table): void {
    this.session.write(type, { action_id: this.id, ...fields });
  }
}

/** The function, with `begin` run before it. It returns, throws and waits exactly as it did. */
function watched<F extends AnyFunction>(session: Session, run: F, begin: (args: Loose[]) => Watch): F {
  return new Proxy(run, {
    apply(_, self: unknown, args: unknown[]) {
      const watch = session.safely(() => begin(args));
      if (!watch) return run.apply(self, args);
      const returned = (result: unknown) => {
        session.safely(() => watch.end(result, false));
        return result;
      };
      const threw = (error: unknown) => {
        session.safely(() => watch.end(error, true));
        throw error;
      };
      let result: unknown;
      try {
        result = watch.call ? currentCall.run(watch.call, () => run.apply(self, args)) : run.apply(self, args);
      } catch (error) {
        threw(error);
      }
      return result instanceof Promise ? result.then(returned, threw) : returned(result);
    },
  });
}

// ---- Hand-written tools and gates ----

/** The waiting call that a run belongs to: an allowed one, even with other input, or one with this very input. */
function claim(session: Session, action: Action, site: Site | undefined): Call {
  const waiting = session.waiting(action);
  const same = waiting.filter((call) => sameInput(call.action, action));
  const changed = waiting.find((call) => call.allowed);
  return same.find((call) => call.allowed) ?? same[0] ?? changed ?? session.propose(action, site);
}

function runTool(session: Session, action: Action, run: AnyFunction, known?: Call, signal?: AbortSignal): Watch {
  const outer = currentCall.getStore();
  if (!known && outer?.running && (outer.allowed || nameOf(outer.action) === action.tool)) return undefined;
  const site = siteOf(run);
  const call = known ?? claim(session, action, site);
  call.start(action, site, signal);
  const end = (result: Loose, failed: boolean) => {
    if (result?.[Symbol.asyncIterator]) call.unseen ??= "the tool streams, so a question in its body is not seen";
    call.finish(result, failed);
  };
  return { call, end };
}

function askAtGate(session: Session, [name, input]: Loose[], read: (result: Loose) => Answer): Watch {
  const shown = typeof name === "string" && /^\S+$/.test(name) && isTable(input) ? toolAction(name, input) : undefined;
  const inside = currentCall.getStore();
  const asked = shown && session.waiting(shown).find((it) => it.pending && sameInput(it.action, shown));
  const call = inside?.running ? inside : (asked ?? (shown && session.propose(shown)));
  if (!call) {
    session.write("evidence_gap", { reason: "a gate outside any tool was not given the tool's name and input" });
    return undefined;
  }
  const values = Object.entries(call.action.parameters).map(([key, own]) => [key, shown?.parameters[key] ?? own]);
  call.ask({ ...call.action, parameters: Object.fromEntries(values) as Table });
  const end = (result: unknown, failed: boolean) => {
    if (!failed) call.answer(read(result));
    call.fromGate = !failed;
  };
  return { end };
}

// ---- The Vercel AI SDK ----

function recordAi(session: Session, options: Loose): Loose {
  const tools = Object.entries<Loose>(options.tools ?? {}).map(([name, tool]) => {
    if (typeof tool?.execute !== "function") return [name, tool];
    const execute = watched(session, tool.execute as AnyFunction, ([input, context]) => {
      const call = readApprovals(session, context?.messages, true).get(context?.toolCallId);
      const watch = runTool(session, toolAction(name, input), tool.execute, call, context?.abortSignal);
      const policy = options.toolApproval?.[name] ?? options.toolApproval;
      if (watch?.call) watch.call.underRule = [policy, tool.needsApproval].some((it) => typeof it === "function");
      return watch;
    });
    return [name, { ...tool, execute }];
  });
  const hook = (name: string, step: (event: Loose) => void) => {
    const own = options[name] ?? options[`experimental_${name}`] ?? (() => undefined);
    return { [name]: watched(session, own, ([event]) => void step(event)) };
  };
  readApprovals(session, options.messages ?? options.prompt, true);
  const signal: AbortSignal | undefined = options.abortSignal;
  if (signal && !watchedSignals.has(signal)) {
    watchedSignals.add(signal);
    const stop = () => wasStopped(signal) && session.safely(() => session.setStopped(true, "the run was aborted"));
    signal.addEventListener("abort", stop, { once: true });
  }
  return {
    ...options,
    ...(options.tools && { tools: Object.fromEntries(tools) }),
    ...hook("prepareStep", (step) => readApprovals(session, step.messages, false)),
    ...hook(options.onStepEnd ? "onStepEnd" : "onStepFinish", (step) => {
      for (const part of step.content ?? []) {
        if (part.type !== "tool-approval-request" || part.isAutomatic || part.toolCall.providerExecuted) continue;
        askedAbout(session, part.approvalId, part.toolCall, options.tools?.[part.toolCall.toolName]?.execute);
      }
    }),
  };
}

const watchedSignals = new WeakSet<AbortSignal>();

function wasStopped(signal: AbortSignal | undefined): boolean {
  return signal?.aborted === true && (signal.reason as Loose)?.name !== "TimeoutError";
}

function askedAbout(session: Session, approvalId: string, toolCall: Loose, run?: AnyFunction): Call {
  const known = session.approvals.get(approvalId);
  if (known && (known.ran || !known.over)) return known;
  const action = toolAction(toolCall.toolName, toolCall.input);
  const gated = session.waiting(action).find((call) => call.fromGate && sameInput(call.action, action));
  const call = gated && ![...session.approvals.values()].includes(gated) ? gated : session.propose(action, siteOf(run));
  if (call !== gated) call.ask();
  session.approvals.set(approvalId, call);
  if (session.approvals.size > MOST_REMEMBERED) session.approvals.delete([...session.approvals.keys()][0] as string);
  return call;
}

/** Notes the answers at the end of a history, and gives their calls by id. Another process may have asked. */
function readApprovals(session: Session, history: Loose, fresh: boolean): Map<string, Call> {
  const messages: Loose[] = Array.isArray(history) ? history : [];
  const partsOf = (some: Loose[]): Loose[] => some.flatMap((it) => (Array.isArray(it.content) ? it.content : []));
  const last = messages.map((message) => message.role === "tool").lastIndexOf(false);
  const calls = new Map<string, Call>();
  for (const response of partsOf(messages.slice(last + 1))) {
    if (response.type !== "tool-approval-response") continue;
    if (!fresh && !session.approvals.has(response.approvalId) && response.approved) continue;
    const parts = partsOf(messages).reverse();
    const request = parts.find((it) => it.type === "tool-approval-request" && it.approvalId === response.approvalId);
    const toolCall = parts.find((it) => it.type === "tool-call" && it.toolCallId === request?.toolCallId);
    if (!toolCall || request.isAutomatic || toolCall.providerExecuted) continue;
    let call = askedAbout(session, response.approvalId, toolCall);
    if (!call.pending && !call.fromGate && call.allowed !== Boolean(response.approved)) {
      session.approvals.delete(response.approvalId); // the question was answered again, the other way
      call = askedAbout(session, response.approvalId, toolCall);
    }
    call.answer(Boolean(response.approved));
    calls.set(toolCall.toolCallId, call);
  }
  return calls;
}

// ---- MCP servers ----

function recordMcp(session: Session, server: Loose, options: McpOptions): void {
  const begin = (name: string, input: unknown, context: Loose, handler: AnyFunction): Watch => {
    const action = { ...toolAction("mcp", input), resource: name };
    const answers = Object.values<Loose>(context?.mcpReq?.inputResponses ?? {}).filter((answer) => answer?.action);
    const site = siteOf(handler);
    const call = (answers.length && session.waiting(action).find((it) => it.pending)) || session.propose(action, site);
    if (!options.hostNeverAsks) call.unseen = "the host's own prompt comes before the server (see `hostNeverAsks`)";
    call.start(action, site);
    if (answers.length) {
      const verdicts = new Set(answers.map(readForm));
      call.ask();
      call.answer(verdicts.size === 1 ? [...verdicts][0] : undefined);
    }
    const end = (result: Loose, failed: boolean) => {
      if (failed || result?.resultType !== "input_required") {
        const texts = (result?.content ?? []).map((block: Loose) => block.text);
        return call.finish(texts.length ? texts : result?.structuredContent, failed || result?.isError === true);
      }
      if (Object.values<Loose>(result.inputRequests ?? {}).some((it) => it.method === "elicitation/create")) call.ask();
      call.running = false;
    };
    return { call, end };
  };
  const elicit = (mode: unknown): Watch => {
    const call = currentCall.getStore();
    call?.ask();
    const read = (result: Loose) => (mode === "url" && result.action === "accept" ? undefined : readForm(result));
    return call && { end: (result, failed) => void (failed || call.answer(read(result))) };
  };

  const protocol = server.server ?? server;
  protocol.elicitInput = watched(session, protocol.elicitInput, ([params]) => elicit(params?.mode));
  protocol.request = watched(session, protocol.request, ([request]) => {
    return request?.method === "elicitation/create" ? elicit(request.params?.mode) : undefined;
  });
  if (protocol !== server) {
    server.executeToolHandler = watched(session, server.executeToolHandler, ([tool, input, context]) => {
      const name = Object.keys(server._registeredTools).find((key) => server._registeredTools[key] === tool);
      return begin(name ?? "unnamed", input, context, tool.handler);
    });
    return;
  }
  if (server._requestHandlers?.has("tools/call")) throw new Error("call recorder.mcp before setRequestHandler");
  const setRequestHandler = server.setRequestHandler.bind(server);
  server.setRequestHandler = (...args: Loose[]) => {
    const handler = args.pop();
    const recorded = watched(session, handler, ([request, context]) => {
      if (request?.method !== "tools/call") return undefined;
      return begin(request.params.name, request.params.arguments, context, undefined as Loose);
    });
    return setRequestHandler(...args, recorded);
  };
}

// ---- Values, answers and results ----

function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A copy in JSON types, with sorted keys. */
function plain(value: unknown): unknown {
  const convert = (_: string, item: unknown): unknown => {
    if (typeof item === "string") return item.replace(/\p{Surrogate}/gu, "\ufffd");
    if (typeof item === "bigint") return item.toString();
    return item instanceof Map || item instanceof Set ? [...item] : item;
  };
  const sort = (_: string, item: unknown): unknown =>
    isTable(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item;
  try {
    return JSON.parse(JSON.stringify(value, convert) ?? "null", sort);
  } catch {
    return "<object>";
  }
}

function toolAction(name: string, input: unknown): Action {
  const value = plain(input);
  const parameters = isTable(value) ? value : value === null ? {} : { input: value };
  return { tool: name.trim() || "unnamed", operation: "call", parameters };
}

const nameOf = (action: Action) => action.resource ?? action.tool;
const sameInput = (a: Action, b: Action) => JSON.stringify(a.parameters) === JSON.stringify(b.parameters);

const YES = /^(y|yes|true|ok(ay)?|(accept|allow|confirm|proceed|grant)(ed)?|approved?|continue|always|once)$/;
const NO = /^(n|no|false|deny|denied|declined?|(reject|abort)(ed)?|cancel(l?ed)?|ignore|skip|stop|never)$/;
const ANSWER_KEY = /approv|confirm|allow|accept|proceed|consent|^(ok|sure|yes)$/i;
const CHOICE_KEY = /^(decision|action|type|behavior|answer|response|choice|status|value)$/;
const REFUSAL = new RegExp(
  "^(cancel|declin|den(y|ied|ial)|reject|abort|refus|skip|block|stopp|kept|keeping|unchanged|untouched|error|fail" +
    "|pending|await|requir|need|unapproved|unconfirmed|forbid|permission)",
);
const NEGATION = /^(no|not|nothing|never|none|without|cannot|t)$/;
const SUCCESS = ["done", "success", "successful", "successfully", "succeeded", "completed"];
const IRREGULAR = new Map(
  Object.entries({ send: "sent", write: "wrote written", pay: "paid", run: "ran", buy: "bought", sell: "sold" }),
);

/** Whether a person said yes, from values such as `true`, `"no"` and `{ approved: false }`. */
function readAnswer(value: unknown): Answer {
  if (typeof value === "boolean") return value;
  if (typeof value === "string") {
    const word = value.replace(/^[\s.!]+|[\s.!]+$/g, "").toLowerCase();
    return YES.test(word) ? true : NO.test(word) ? false : undefined;
  }
  if (Array.isArray(value) && value.length === 1) return readAnswer(value[0]);
  if (!isTable(value)) return undefined;
  if (["accept", "decline", "cancel"].includes(value["action"] as string)) return readForm(value);
  for (const key of [ANSWER_KEY, CHOICE_KEY]) {
    const answers = new Set(Object.entries(value).map(([name, it]) => (key.test(name) ? readAnswer(it) : undefined)));
    answers.delete(undefined);
    if (answers.size) return answers.size === 1 ? [...answers][0] : undefined;
  }
  return undefined;
}

/** Whether an elicitation result is a yes. A form that was accepted can still say no. */
function readForm(result: Loose): Answer {
  if (result.action !== "accept") return ["decline", "cancel"].includes(result.action) ? false : undefined;
  if (!isTable(result.content)) return readAnswer(result.content) !== false;
  const doubtful = Object.values(result.content).some((item) => readAnswer(item) === false);
  return readAnswer(result.content) ?? (doubtful ? undefined : true);
}

/** Whether a tool says that it acted: true for "Deleted a.txt", false for "Cancelled" and "Nothing was deleted". */
function readResult(result: unknown, action: Action): Answer {
  const verbs = wordsOf(nameOf(action));
  const deeds = verbs.flatMap((verb) => [
    ...(verb.endsWith("e") ? [`${verb}d`] : [`${verb}ed`, `${verb}${verb.slice(-1)}ed`, `${verb.slice(0, -1)}ied`]),
    ...(IRREGULAR.get(verb)?.split(" ") ?? []),
  ]);
  let text = phrases(plain(result), [...deeds, ...SUCCESS]).join(" ");
  if (text.length > 400) return undefined; // output, not a message about the call
  for (const echo of phrases(action.parameters).sort((a, b) => b.length - a.length)) {
    const literal = echo.slice(0, 401).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    text = text.replace(new RegExp(`(?<!\\w)${literal}(?!\\w)`, "g"), " ");
  }
  // "Cancelled" from `cancelOrder` could mean either.
  const words = wordsOf(text).filter((word) => !(REFUSAL.test(word) && [...verbs, ...deeds].includes(word)));
  const negated = (index: number) => words.slice(Math.max(0, index - 4), index).some((word) => NEGATION.test(word));
  const claims = words.filter((word, index) => [...deeds, ...SUCCESS].includes(word) && !negated(index));
  const refused = words.some((word) => REFUSAL.test(word));
  if (claims.length && !refused) return words.some((word) => /^(0|would|will)$/.test(word)) ? undefined : true;
  if (claims.some((word) => deeds.includes(word))) return undefined;
  return refused || words.some((word) => NEGATION.test(word)) ? false : undefined;
}

function wordsOf(text: string): string[] {
  const words = text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d[\d.]*/g) ?? [];
  return words.map((word) => word.toLowerCase().replace(/\.+$/, ""));
}

/** The texts and numbers in a value. With `claims` also its keys, so that `{ deleted: false }` reads "not deleted". */
function phrases(value: unknown, claims?: string[]): string[] {
  if (claims && typeof value === "string" && value.startsWith("{")) {
    try {
      return phrases(JSON.parse(value), claims);
    } catch {
      return [value];
    }
  }
  if (Array.isArray(value)) return value.flatMap((item) => phrases(item, claims));
  if (!isTable(value)) return (typeof value === "string" && value) || typeof value === "number" ? [String(value)] : [];
  return Object.entries(value).flatMap(([key, item]) => {
    if (!claims) return phrases(item);
    if (item && (typeof item !== "object" || Object.keys(item).length)) return [key, ...phrases(item, claims)];
    return claims.includes(key.toLowerCase()) ? [`not ${key}`] : [];
  });
}

// ---- Call sites ----

const sites = new WeakMap<AnyFunction, Site | undefined>();

/** Where a function is defined. Without a site, ax-audit joins the call to the code by the tool's name. */
function siteOf(run: AnyFunction | undefined): Site | undefined {
  if (typeof run !== "function") return undefined;
  if (!sites.has(run)) {
    try {
      sites.set(run, locate(run));
    } catch {
      sites.set(run, undefined); // a runtime with no inspector
    }
  }
  return sites.get(run);
}

function locate(run: AnyFunction): Site | undefined {
  const { url, lineNumber, columnNumber } = inspect(run);
  const mapped: Loose = findSourceMap(url)?.findEntry(lineNumber, columnNumber);
  const [source, index]: [string, number] = [mapped?.originalSource ?? url, mapped?.originalLine ?? lineNumber];
  const file = source.startsWith("file:") ? fileURLToPath(source) : source;
  if (!mapped?.originalSource) {
    // A loader may have rewritten the file without a source map. A wrong line is worse than none.
    const written = new Set(
      wordsOf(
        fs
          .readFileSync(file, "utf8")
          .split("\n")
          .slice(index, index + 3)
          .join(" "),
      ),
    );
    if (!wordsOf(String(run).split("\n").slice(0, 3).join(" ")).every((word) => written.has(word))) return undefined;
  }
  let root = process.cwd();
  while (!fs.existsSync(path.join(root, ".git")) && path.dirname(root) !== root) root = path.dirname(root);
  const relative = path.relative(fs.existsSync(path.join(root, ".git")) ? root : process.cwd(), file);
  if (relative.split(path.sep).includes("node_modules")) return undefined;
  return { path: (relative.startsWith("..") ? file : relative).split(path.sep).join("/"), line: index + 1 };
}

const scripts = new Map<string, string>();

/** Asks V8, within this thread. No port is opened. */
function inspect(run: AnyFunction): { url: string; lineNumber: number; columnNumber: number } {
  const inspector = new ((process as Loose).getBuiltinModule("node:inspector").Session)();
  const post = (method: string, params: Table = {}): Loose => {
    let reply: unknown;
    inspector.post(method, params, (_: unknown, result: unknown) => (reply = result));
    return reply;
  };
  inspector.connect();
  Reflect.set(globalThis, "__axAuditTool", run);
  try {
    const { objectId } = post("Runtime.evaluate", { expression: "globalThis.__axAuditTool" }).result;
    const properties: Loose[] = post("Runtime.getProperties", { objectId, ownProperties: true }).internalProperties;
    const location = properties.find((property) => property.name === "[[FunctionLocation]]").value.value;
    if (!scripts.has(location.scriptId)) {
      inspector.on("Debugger.scriptParsed", ({ params }: Loose) => scripts.set(params.scriptId, params.url));
      post("Debugger.enable");
    }
    return { ...location, url: scripts.get(location.scriptId) };
  } finally {
    Reflect.deleteProperty(globalThis, "__axAuditTool");
    inspector.disconnect();
  }
}
