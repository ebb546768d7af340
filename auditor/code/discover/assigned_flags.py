"""A tool's approval flag that is assigned after the tool was made."""

from __future__ import annotations

from collections.abc import Iterator

from auditor.code.discover.callbacks import requires_approval
from auditor.code.discover.conditions import deciding
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.passes import contexts
from auditor.code.discover.visits import Path
from auditor.code.flow.defaults import is_passed_over
from auditor.code.flow.values import Const, Declared, Place, options
from auditor.code.knowledge.words import byte_pattern
from auditor.code.modules import Module
from auditor.code.syntax import ir


def find_assigned_flags(d: Discovery) -> None:
    m, module = d.m, d.m.entry
    for path, target, written in _assignments(module):
        for scope in contexts(m, module, path):
            with m.isolated(module):
                tools = [tool for tool in options(m.evaluate(target.owner, scope)) if type(tool) is Declared]
                if not tools or is_passed_over(m, scope, path[-1]):
                    continue
                flag = m.evaluate(written, scope)
                for tool in tools:
                    if requires_approval(m, flag):
                        d.gate(tool.key, f"{target.name} is set on it")
                    elif type(flag) is Const and not deciding(path):
                        d.switch_off(tool.key, f"an assignment turns {target.name} off", Place(module, path[-1]))


def _assignments(module: Module) -> Iterator[tuple[Path, ir.Attr, ir.Node]]:
    for found in byte_pattern("assigned_flag").finditer(module.source.text):
        path = module.path_to(*found.span())
        if path and type(node := path[-1]) is ir.Assign and type(node.target) is ir.Attr and node.value is not None:
            yield path, node.target, node.value
