"""Rewrites of a program that keep what it does."""

import ast
import re

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_LOG = "import logging as journal\nrecords = journal.getLogger()\n"


def _functions(tree):
    return [node for node in ast.walk(tree) if isinstance(node, _FUNCTIONS)]


def _is_preamble(node):
    is_a_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_a_constant or isinstance(node, ast.Global | ast.Nonlocal | ast.Pass)


def _wrapped_in(frame):
    def rewrite(tree):
        for function in _functions(tree):
            start = next((n for n, node in enumerate(function.body) if not _is_preamble(node)), None)
            if start is not None and not isinstance(function.body[start], ast.Raise):
                (wrapper,) = ast.parse(frame).body
                wrapper.body, function.body[start:] = function.body[start:], [wrapper]

    return rewrite


def _blocks(tree):
    holders = dict.fromkeys(node for function in _functions(tree) for node in ast.walk(function))
    blocks = (getattr(node, "body", None) for node in holders if not isinstance(node, ast.ClassDef))
    return [block for block in blocks if isinstance(block, list)]


def logged(tree):
    for block in _blocks(tree):
        for position in reversed(range(len(block))):
            if isinstance(block[position], ast.Return | ast.If | ast.For | ast.Assign):
                block[position:position] = ast.parse("records.debug('step')").body


def counted(tree):
    for loop in (node for block in _blocks(tree) for node in block if isinstance(node, ast.For)):
        loop.target = ast.Tuple([ast.Name("position"), loop.target])
        loop.iter = ast.Call(ast.Name("enumerate"), [loop.iter], [])


def with_else(tree):
    """What follows an early return goes into an `else`."""
    for block in _blocks(tree):
        for position, node in enumerate(block[:-1]):
            if isinstance(node, ast.If) and not node.orelse and isinstance(node.body[-1], ast.Return | ast.Continue):
                node.orelse, block[position + 1 :] = block[position + 1 :], []
                break


REWRITES = {
    "single quotes": lambda tree: None,
    "logged": logged,
    "counted": counted,
    "with else": with_else,
    "logs and raises": _wrapped_in("try: pass\nexcept Exception:\n records.exception('failed')\n raise"),
    "logs at last": _wrapped_in("try: pass\nfinally: records.debug('done')"),
    "in a span": _wrapped_in("with tracer.start_as_current_span('step'): pass"),
}


def rewritten(program, rewrite):
    """Comments are kept in one line, since they may say which agent the code is for."""
    tree = ast.parse(program)
    REWRITES[rewrite](tree)
    comments = " ".join(re.findall(r"(?m)(?:^|\s)# (.*)", program))
    return f"# {comments}\n{_LOG}{ast.unparse(ast.fix_missing_locations(tree))}\n"
