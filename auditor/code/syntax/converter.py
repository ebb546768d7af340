"""What the converters of both languages share."""

from collections.abc import Callable
from typing import Any, ClassVar

from tree_sitter import Node as Syntax

from auditor.code.syntax import ir, plain

MAX_NESTING = 150


def named(node: Syntax) -> list[Syntax]:
    """The named children, without comments."""
    return [child for child in node.named_children if not child.is_extra or child.is_error]


class Converter:
    """A method `e_<type>` converts an expression of that grammar type, and `s_<type>` a statement."""

    _expressions: ClassVar[dict[str, Callable[[Any, Syntax], ir.Node]]]
    _statements: ClassVar[dict[str, Callable[[Any, Syntax], list[ir.Node]]]]

    def __init_subclass__(cls) -> None:
        cls._expressions = {name[2:]: getattr(cls, name) for name in dir(cls) if name.startswith("e_")}
        cls._statements = {name[2:]: getattr(cls, name) for name in dir(cls) if name.startswith("s_")}

    def __init__(self, text: bytes, unfold: Callable[[Syntax], Syntax]) -> None:
        self._text = text
        self._unfold = unfold
        self._nesting = 0

    def text(self, node: Syntax | None) -> str:
        return self._text[node.start_byte : node.end_byte].decode("utf-8", "replace") if node else ""

    def expression(self, node: Syntax | None) -> ir.Node:
        if node is None:
            return ir.Op(0, 0, "", [])
        kind = node.type
        if kind == "identifier":
            start, end = node.byte_range
            return ir.Name(start, end, self._text[start:end].decode("utf-8", "replace"))
        if self._nesting > MAX_NESTING:
            return self.op(node, ir.TOO_DEEP)
        convert = self._expressions.get(kind)
        self._nesting += 1
        result = convert(self, node) if convert else self.op(node, "", *map(self.expression, named(node)))
        self._nesting -= 1
        return result

    def field(self, node: Syntax, name: str) -> ir.Node:
        return self.expression(node.child_by_field_name(name))

    def optional(self, node: Syntax, name: str) -> ir.Node | None:
        child = node.child_by_field_name(name)
        return self.expression(child) if child else None

    def first(self, node: Syntax) -> ir.Node:
        inner = named(node)
        return self.expression(inner[0]) if inner else self.op(node, "")

    def statement(self, node: Syntax | None) -> list[ir.Node]:
        if node is None:
            return []
        convert = self._statements.get(node.type)
        return convert(self, node) if convert else [self.expression(node)]

    def block(self, node: Syntax) -> list[ir.Node]:
        body = [converted for child in named(node) for converted in self.statement(child)]
        return plain.block(body, node, self._text) if len(body) > 1 else body

    def body(self, node: Syntax, name: str = "body") -> list[ir.Node]:
        return self.statement(node.child_by_field_name(name))

    def nothing(self, node: Syntax) -> list[ir.Node]:
        return []

    def op(self, node: Syntax, op: str, *operands: ir.Node) -> ir.Node:
        return ir.Op(node.start_byte, node.end_byte, op, list(operands))

    def literal(self, node: Syntax, value: str | float | bool | None) -> ir.Node:
        return ir.Lit(node.start_byte, node.end_byte, value)

    def bind(self, node: Syntax, name: str, value: ir.Node) -> ir.Node:
        return ir.Assign(node.start_byte, node.end_byte, ir.Name(node.start_byte, node.end_byte, name), value)

    def jump(self, node: Syntax, kind: str) -> list[ir.Node]:
        has_value = kind in ("return", "raise") and named(node)
        return [ir.Jump(node.start_byte, node.end_byte, kind, self.first(node) if has_value else None)]

    def template(self, node: Syntax, parts: list[str | ir.Node]) -> ir.Node:
        texts = [part for part in parts if isinstance(part, str)]
        if len(texts) == len(parts):
            return self.literal(node, "".join(texts))
        return ir.Template(node.start_byte, node.end_byte, parts)

    def chain(self, node: Syntax) -> tuple[str, list[ir.Node]]:
        """The operator and operands of `a + b + c`, however long, without recursion."""
        operator = self.text(node.child_by_field_name("operator"))
        operands: list[Syntax | None] = []
        left: Syntax | None = node
        while left and left.type == node.type and self.text(left.child_by_field_name("operator")) == operator:
            operands.append(left.child_by_field_name("right"))
            left = left.child_by_field_name("left")
        return operator, [self.expression(operand) for operand in (left, *reversed(operands))]

    def e_identifier(self, node: Syntax) -> ir.Node:
        return ir.Name(node.start_byte, node.end_byte, self.text(node))

    def e_true(self, node: Syntax) -> ir.Node:
        return self.literal(node, True)

    def e_false(self, node: Syntax) -> ir.Node:
        return self.literal(node, False)

    def e_number(self, node: Syntax) -> ir.Node:
        digits = self.text(node)
        return self.literal(node, int(digits)) if digits.isdecimal() and len(digits) < 19 else self.op(node, "")

    def e_await(self, node: Syntax) -> ir.Node:
        operand = self.first(node)
        if type(operand) is ir.Call:
            operand.awaited = True
        return operand

    e_await_expression = e_await

    def e_yield_expression(self, node: Syntax) -> ir.Node:
        """Unless it hands out an event, it is what compilers and libraries write for `await`."""
        operand = self.e_await(node)
        return self.op(node, "yield", operand) if type(operand) is ir.Obj else operand

    def e_parenthesized_expression(self, node: Syntax) -> ir.Node:
        return self.first(node)

    def s_ERROR(self, node: Syntax) -> list[ir.Node]:
        return self.block(node)

    def s_return_statement(self, node: Syntax) -> list[ir.Node]:
        return self.jump(node, "return")

    def s_break_statement(self, node: Syntax) -> list[ir.Node]:
        return self.jump(node, "break")

    def s_continue_statement(self, node: Syntax) -> list[ir.Node]:
        return self.jump(node, "continue")

    def s_while_statement(self, node: Syntax) -> list[ir.Node]:
        return [ir.Loop(node.start_byte, node.end_byte, None, self.field(node, "condition"), self.body(node))]


def if_chain(arms: list[tuple[int, ir.Node, list[ir.Node]]], orelse: list[ir.Node], end: int) -> list[ir.Node]:
    """Nested `If` nodes from (start, test, body) arms."""
    for start, test, body in reversed(arms):
        orelse = [ir.If(start, end, test, body, orelse)]
    return orelse
