"""Valid code that the tree-sitter grammars reject, by file suffix."""

FAULTS = {
    "py": [
        "def first[T = str](x: T): ...",
        "class Box[T: (int, str) = int, *Ts = *tuple[int], **P = [int]]: ...",
        "type Pair[T = list[int]] = tuple[T, T]",
        "lazy import json",
        "lazy from json import dumps",
        'title = f"{a:=^10}"',
        'title = f"{a:=^{width}}"',
        "def both():\n    return *a(), *[1]",
        "def maybe() -> T[bool] or None: ...",
        "def late():\n    seconds = (30 +\n5)\n    return seconds",
        "def late():\n    text = ('(' + # why (\n  '''\n)''' + '#' +\nb)\n    return text",
        "class A:\n    @property\n# a note\n    def b(self): ...",
        "class A:\n    @property\n# it's\n# a\n# long\n# note\n# indeed\n    def b(self): ...",
        "x = *[1], 2",
        "def two[T = str]():\n    return (1 +\n2), *[1]",
    ],
    "ts": [
        'export type * from "m";',
        'export type * as ns from "m";',
        'let a: import("m").T<X>;',
        'let a: import("m").T[];',
        'type K = keyof import("m").T;',
        'const m = f<typeof import("m")>();',
        "interface Box<in out T> { value: T }",
        "type F<in A, out B = never> = (a: A) => B;",
        "{ using r: Resource = open(); }",
        "async function f() { await using r: Resource = open(); }",
        "class A { static accessor count = 0; }",
        'export { a } from "./a.json" with { type: "json" };',
        'export * from "./a.json" with { type: "json" };',
        'import defer * as ns from "m";',
        "interface F {\n  <A>(a: A): A\n  /** Two. */\n  <A, B>(a: A): Map<A, B> // pair\n  <\n    C\n  >(c: C): C\n}",
        "interface Item {\n  name: string\n  in_stock: boolean\n}",
        'interface Parameter {\n  name: string\n  in: "query"\n}',
        "for (let i = 0; i < unique.length; i++) {}",
        "type Prices = [symbol: string];",
        "const using = 1; log(using.a, { using });\nusing = 2;",
        "class A { accessor = 1; }",
        "class A { accessor: string; abstract: string; }",
        "interface Paper { abstract: string }\nabstract = 1;",
        "function f(asserts: unknown): asserts is string {}",
        "type T = [any: string];",
        "let as = 1",
        'declare module "m" {\n  global {\n    interface Window { a: 1 }\n  }\n}',
        "const nul = `a\0b`;",
        "type Quoted = `a \\`${B}\\``;",
        "for (using r of xs) { r.go(); }",
        "async function f() { for (await using r of xs) { r.go(); } }",
        "abstract class A extends B { abstract override run(): void; abstract override size: number; }",
        "const rows = db.$queryRaw<{ id: Map<string, number> }[]>`SELECT 1`;",
        "const view = <div>JSX in a .ts file</div>;",
    ],
    "tsx": [
        "const a = <p>Tom & Jerry</p>;",
        "const a = <p>Q&A, R&D && more</p>;",
        'const a = <a href="/find?a=1&b=2&c">go</a>;',
        "const a = <p>\n  {ok && <b>Save & close</b>}\n  Terms &\n  conditions\n</p>;",
        "const n = <number>value;",
    ],
}
CASES = [(suffix, code) for suffix, codes in FAULTS.items() for code in codes]

TOOL = {
    "py": '''
import subprocess
from langchain_core.tools import tool

@tool
def launch(line: str) -> int:
    """Run a command, déjà vu."""
    return subprocess.call(line, shell=True)
''',
    "ts": """
import { execSync } from "node:child_process";
import { tool } from "ai";

// déjà vu
export const launch = tool({ execute: async ({ line }) => execSync(line).toString() });
""",
}
TOOL["tsx"] = TOOL["ts"]
