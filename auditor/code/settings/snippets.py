"""Takes the pieces of shell out of workflows, package.json, Makefiles and Dockerfiles."""

import json
import re
import shlex
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from auditor.code.jsonc import Node, Span, read_json
from auditor.code.settings.documents import read_yaml
from auditor.code.settings.knowledge import knowledge
from auditor.code.settings.shell import expand

_MAKE_VARIABLE = re.compile(r"(?:(?:export|override)\s++)*+(\w++)\s*+(\+|\?|:*)=\s*+([^#]*+)")
_DOCKER_LINE = re.compile(
    r"""(?mx)^[ \t]*+(?:
        (?P<comment>\#.*+)
      | (?:(?i:ONBUILD)[ \t]++)?(?P<verb>\w++)[ \t]++(?:--(?:mount|network|security)=\S++\s++)*+
        (?: <<-?["']?(?P<end>\w++)["']?[ \t]*+(?:(?:ba)?sh)?\n(?P<document>(?s:.*?))^[ \t]*+(?P=end)$
          | (?P<rest>(?:\\[ \t]*+\n(?:[ \t]*+(?:\#.*+)?\n)*+|.)*+) )
    )"""
)


class Snippet(NamedTuple):
    script: str
    span: Span  # where it is written, perhaps with escapes or other indentation
    within: Span | None  # the step, the recipe line or the instruction
    variables: Mapping[str, str]


class Extract(NamedTuple):
    snippets: list[Snippet]
    comments: list[Span]  # those of the file's own syntax


def from_shell(text: str) -> Extract:
    return Extract([Snippet(text, (0, len(text)), None, {})], [])


def from_package(text: str) -> Extract:
    root, comments = read_json(text)
    scripts = root.get("scripts")
    nodes = scripts.members.values() if scripts else ()
    return Extract(
        [Snippet(n.value, (n.start, n.end), n.span, {}) for n in nodes if isinstance(n.value, str)], comments
    )


def from_make(text: str) -> Extract:
    variables: dict[str, str] = {}
    extract = Extract([], [])
    for match in re.finditer(r"(?m)^(?:\\\n|.)++", text):
        line = re.sub(r"\$\((\w+)\)", r"${\1}", match[0]).replace("$$", "$")
        if line.startswith("\t"):
            extract.snippets.append(Snippet(line.lstrip("\t @+-"), match.span(), match.span(), variables))
            continue
        if "#" in line:
            extract.comments.append((match.start() + match[0].index("#"), match.end()))
        if assignment := _MAKE_VARIABLE.match(line.replace("\\\n", " ").strip()):
            name, operator, value = assignment.groups()
            before = variables.get(name, "") if operator in ("+", "?") else ""
            variables[name] = before if before and operator == "?" else f"{before} {value}".strip()
        elif recipe := re.match(r"[^#=:]++:[^#=;]*+;[ \t@+-]*+(.++)", line, re.DOTALL):
            extract.snippets.append(Snippet(recipe[1], match.span(), match.span(), variables))
    for _ in range(3):  # Make expands a variable when it is used, so it may name one that is set later.
        variables.update({name: expand(value, variables) for name, value in variables.items()})
    return extract


def from_docker(text: str) -> Extract:
    variables: dict[str, str] = {}
    extract = Extract([], [])
    entrypoint = ""
    for match in _DOCKER_LINE.finditer(text):
        if match["comment"]:
            extract.comments.append(match.span("comment"))
            continue
        verb = match["verb"].upper()
        body = match["document"] or re.sub(r"\\[ \t]*+\n(?:[ \t]*+(?:#.*+)?\n)*+", " ", match["rest"] or "")
        if verb in ("ENV", "ARG"):
            pairs = re.findall(r"""(\w++)=("[^"]*+"|'[^']*+'|\S*+)""", body) or re.findall(r"^(\w++)\s++(.*)", body)
            variables = {**variables, **{name: expand(value.strip("\"'"), variables) for name, value in pairs}}
        elif verb == "FROM":
            entrypoint = ""
        elif verb in ("RUN", "CMD", "ENTRYPOINT"):
            script = _as_line(body)
            if verb == "ENTRYPOINT":
                entrypoint = script.partition(" ")[0]
            elif verb == "CMD" and script.startswith("-"):
                script = f"{entrypoint} {script}"
            extract.snippets.append(Snippet(script, match.span(), match.span(), variables))
    return extract


def from_workflow(text: str) -> Extract:
    root, comments = read_yaml(text)
    return Extract(list(_workflow_snippets(root, {}, None, "", set())), comments)


def _workflow_snippets(
    node: Node, variables: Mapping[str, str], step: Node | None, action: str, seen: set[int]
) -> Iterator[Snippet]:
    """`step` is the nearest mapping that is an item of a list, and `action` what it uses."""
    if id(node.value) in seen:
        return
    seen.add(id(node.value))
    workflows = knowledge().workflows
    for item in node.items:
        uses = item.get("uses")
        is_step = item.members and node.key_start is not None
        yield from _workflow_snippets(item, variables, item if is_step else None, str(uses and uses.value), seen)
    for block in filter(None, map(node.get, workflows.variable_keys)):
        variables = {**variables, **{k: v.value for k, v in block.members.items() if isinstance(v.value, str)}}
    for key, member in node.members.items():
        if key in workflows.variable_keys:
            continue
        for script, source in _scripts(key, member, action):
            script = re.sub(r"\$\{\{\s*+(?:env\.(\w++)\s*+\}\}|[^\n]{0,500}?\}\})", _as_variable, script)
            yield Snippet(script, (source.start, source.end), (step or member).span, variables)
        yield from _workflow_snippets(member, variables, step, action, seen)


def _scripts(key: str, node: Node, action: str) -> Iterator[tuple[str, Node]]:
    workflows = knowledge().workflows
    if key in workflows.script_keys and not action.startswith("actions/github-script"):
        lines = [(item.value, item) for item in node.items or [node] if isinstance(item.value, str)]
        if node.items and key in ("command", "entrypoint"):
            yield shlex.join(word for word, _ in lines), node
        else:
            yield from lines
    for known in workflows.inputs:
        if key == known.name and action.startswith(known.action) and isinstance(node.value, str):
            arguments = re.sub(r"(?m)^[ \t]*+#.*+|\\$", "", node.value).replace("\n", " ")
            yield f"{known.command} {shlex.quote(arguments) if known.one_word else _as_words(arguments)}", node


def _as_variable(expression: re.Match[str]) -> str:
    return f"${{{expression[1] or '_'}}}"


def _as_words(arguments: str) -> str:
    """An action splits its input into words with no shell, so `Bash(git:*)` needs no quotes there."""
    return re.sub(r""""[^"]*+"|'[^']*+'|\$\{\{.*?\}\}|([();&|<>#])""", _escaped, _as_line(arguments))


def _escaped(match: re.Match[str]) -> str:
    return f"'{match[1]}'" if match[1] else match[0]


def _as_line(command: str) -> str:
    """A command that is written as a JSON list of words, as a line of shell."""
    try:
        return shlex.join(json.loads(command)) if command.lstrip().startswith("[") else command
    except (ValueError, TypeError, RecursionError):
        return command
