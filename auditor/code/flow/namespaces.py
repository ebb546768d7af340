"""Imports and the members of modules."""

from __future__ import annotations

import posixpath
from typing import TYPE_CHECKING

from auditor.code.flow.scope import lookup
from auditor.code.flow.values import Namespace, Opaque, Origin, Record, Value
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.modules import Module


def load(m: Machine, node: ir.Import, importer: Module) -> Value:
    path = m.project.imports.resolve(importer.path, node.module, importer.python)
    source = _namespace(m, path) if path is not None else None
    if source is None:
        if node.module.startswith((".", "@/", "~/")):
            return Opaque(node.name if node.name not in (None, "default") else _stem(node.module), Origin.UNKNOWN)
        name = node.module.removeprefix("node:").replace("/promises", ".promises")
        return Opaque(name if node.name in (None, "default") else f"{name}.{node.name}", Origin.IMPORTED)
    if node.name is None:
        return member(m, source, "default") if source.module and _is_one_function(source.module) else source
    if importer.python and source.module is importer:  # `from . import x` in a package's own __init__
        return _submodule(m, source, node.name) or Opaque(node.name, Origin.UNKNOWN)
    return member(m, source, node.name)


def _is_one_function(module: Module) -> bool:
    """`module.exports = function`, so that `require` gives the function itself."""
    if module.python or b"module.exports" not in module.source.text:
        return False
    bound = module.bindings(None).bound
    if [name for name in bound if name.startswith(ir.EXPORT)] != [ir.EXPORT + "default"]:
        return False
    value = getattr(bound[ir.EXPORT + "default"][-1], "value", None)
    named = bound.get(value.id, [None])[-1] if type(value) is ir.Name else value
    return type(named.value if type(named) is ir.Assign else named) is ir.Function


def _stem(module: str) -> str:
    return posixpath.basename(module).strip(".").partition(".")[0]


def _namespace(m: Machine, path: str) -> Namespace | None:
    if not m.project.imports.is_file(path):
        return Namespace(None, path)
    module = m.project.module(path)
    folder = posixpath.dirname(path) if posixpath.basename(path) == "__init__.py" else None
    return Namespace(module, folder) if module else None


def member(m: Machine, source: Namespace, name: str) -> Value:
    found = _exported(m, source, name, set()) or _submodule(m, source, name)
    if found is None and name == "default":
        return source
    return found or Opaque(name, Origin.UNKNOWN)


def _submodule(m: Machine, source: Namespace, name: str) -> Namespace | None:
    path = None if source.folder is None else m.project.imports.python_module(posixpath.join(source.folder, name))
    return _namespace(m, path) if path else None


def _exported(m: Machine, source: Namespace, name: str, seen: set[Module]) -> Value | None:
    module = source.module
    if module is None or module in seen:
        return None
    scope = m.module_scope(module)
    found = None if module.python else lookup(m, scope, ir.EXPORT + name)
    if found is None and not module.python and name != "default":
        whole = lookup(m, scope, ir.EXPORT + "default") if name not in module.bindings(None).bound else None
        found = whole.fields.get(name) if type(whole) is Record else None
    return found or lookup(m, scope, name) or starred(m, module, name, seen)


def starred(m: Machine, module: Module, name: str, seen: set[Module]) -> Value | None:
    """A name that comes through `import *` or `export *`."""
    seen.add(module)
    library = None
    for node in module.bindings(None).bound.get(ir.STAR, ()):
        if type(node) is ir.Assign and type(node.value) is ir.Import:
            path = m.project.imports.resolve(module.path, node.value.module, module.python)
            if path is None:
                candidate = f"{node.value.module}.{name}"
                library = library or (candidate if m.catalog.lookup(candidate, True) else None)
            source = _namespace(m, path) if path and _may_export(m, path, name) else None
            if source and (found := _exported(m, source, name, seen)):
                return found
    return Opaque(library, Origin.IMPORTED) if library else None


def _may_export(m: Machine, path: str, name: str) -> bool:
    """Looks at the bytes, so that a barrel file does not cause all of its modules to be parsed."""
    m.project.read.add(path)
    text = m.project.text(path)
    return name.encode() in text or b"export *" in text or b"import *" in text or b"__exportStar" in text


def exports(m: Machine, source: Namespace) -> dict[str, Value]:
    """Everything that a module defines, for `Object.values(tools)` and the like."""
    if source.module is None:
        return {}
    names = {name.removeprefix(ir.EXPORT) for name in source.module.bindings(None).bound if name != ir.STAR}
    return {name: member(m, source, name) for name in sorted(names)[:200]}
