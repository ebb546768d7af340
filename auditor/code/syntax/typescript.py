"""TypeScript, TSX and JavaScript expressions to the neutral form."""

from functools import partial

from tree_sitter import Node as Syntax

from auditor.code.syntax import commonjs, ir
from auditor.code.syntax.converter import Converter, named

_OPERATORS = {"&&": "and", "||": "or", "??": "??", "+": "+", "in": "in", "instanceof": "isinstance"}
_OPERATORS |= {"==": "==", "===": "==", "!=": "!==", "!==": "!=="} | {sign: sign for sign in ir.ORDERINGS}


class ExpressionConverter(Converter):
    e_as_expression = e_satisfies_expression = e_instantiation_expression = Converter.first
    e_type_annotation = e_parenthesized_type = e_jsx_expression = e_template_substitution = Converter.first
    e_computed_property_name = e_non_null_expression = Converter.first
    e_this = e_super = e_type_identifier = e_predefined_type = e_import = Converter.e_identifier
    e_shorthand_property_identifier = e_shorthand_property_identifier_pattern = Converter.e_identifier

    def e_null(self, node: Syntax) -> ir.Node:
        return self.literal(node, None)

    e_undefined = e_null

    def e_regex(self, node: Syntax) -> ir.Node:
        return self.op(node, "regex", self.literal(node, self.text(node.child_by_field_name("pattern"))))

    def e_string(self, node: Syntax) -> ir.Node:
        return self.literal(node, self.text(node)[1:-1])

    def e_template_string(self, node: Syntax) -> ir.Node:
        parts = node.named_children
        return self.template(
            node, [self.first(p) if p.type == "template_substitution" else self.text(p) for p in parts]
        )

    def e_type_assertion(self, node: Syntax) -> ir.Node:
        return self.expression(named(node)[-1])

    def e_generic_type(self, node: Syntax) -> ir.Node:
        return ir.Index(node.start_byte, node.end_byte, self.first(node), self.e_array(named(node)[-1]))

    def e_array_type(self, node: Syntax) -> ir.Node:
        start, end = node.start_byte, node.end_byte
        return ir.Index(start, end, ir.Name(start, end, "Array"), self.first(node))

    def e_nested_type_identifier(self, node: Syntax) -> ir.Node:
        return ir.Attr(node.start_byte, node.end_byte, self.first(node), self.text(named(node)[-1]))

    def e_object_type(self, node: Syntax) -> ir.Node:
        start, end = node.start_byte, node.end_byte
        return ir.Class(start, end, "", start, [], lambda: self._members(self._unfold(node)), [], [], abstract=True)

    def e_function_type(self, node: Syntax) -> ir.Node:
        return self.op(node, "")

    def e_member_expression(self, node: Syntax) -> ir.Node:
        owner, name = self.field(node, "object"), self.text(node.child_by_field_name("property"))
        written = node.child_by_field_name("object")
        if written and type(owner) is ir.Op and owner.operands and _misread_non_null(written):
            owner.operands[-1] = ir.Attr(owner.operands[-1].start, node.end_byte, owner.operands[-1], name)
            owner.end = node.end_byte
            return owner
        return commonjs.member(ir.Attr(node.start_byte, node.end_byte, owner, name))

    def e_subscript_expression(self, node: Syntax) -> ir.Node:
        return ir.Index(node.start_byte, node.end_byte, self.field(node, "object"), self.field(node, "index"))

    def e_call_expression(self, node: Syntax) -> ir.Node:
        written = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        func, given = self.expression(written), node.child_by_field_name("arguments")
        listed = [] if given is None else named(given) if given.type == "arguments" else [given]
        args = [self.expression(arg) for arg in listed]
        if written and type(func) is ir.Op and func.operands and written.type != "parenthesized_expression":
            # The grammar takes `!f<T>(x)` and `a && b!.c(x)` for calls of the whole operation.
            func.operands[-1] = ir.Call(func.operands[-1].start, node.end_byte, func.operands[-1], args, [], True)
            func.end = node.end_byte
            return func
        return commonjs.call(
            ir.Call(
                node.start_byte,
                node.end_byte,
                func,
                args,
                [],
                written is not None and written.type == "await_expression",
            )
        )

    e_new_expression = e_call_expression

    def e_sequence_expression(self, node: Syntax) -> ir.Node:
        parts = [self.expression(part) for part in named(node) if part.type != "number"]
        return parts[0] if len(parts) == 1 else self.op(node, ",", *parts)

    def e_array(self, node: Syntax) -> ir.Node:
        return ir.Arr(node.start_byte, node.end_byte, [self.expression(item) for item in named(node)])

    def e_array_pattern(self, node: Syntax) -> ir.Node:
        items: list[ir.Node] = []
        commas = 0
        for child in node.children:
            commas += child.type == ","
            if child.is_named and not child.is_extra:
                items += [self.op(child, "") for _ in range(commas - len(items))]
                items.append(self.expression(child))
        return ir.Arr(node.start_byte, node.end_byte, items)

    def e_spread_element(self, node: Syntax) -> ir.Node:
        return ir.Spread(node.start_byte, node.end_byte, self.first(node))

    e_rest_pattern = e_spread_element

    def e_assignment_pattern(self, node: Syntax) -> ir.Node:
        return self.op(node, "default", self.field(node, "left"), self.field(node, "right"))

    e_object_assignment_pattern = e_assignment_pattern

    def e_object(self, node: Syntax) -> ir.Node:
        return ir.Obj(node.start_byte, node.end_byte, [self._entry(member) for member in named(node)])

    e_object_pattern = e_object

    def _entry(self, node: Syntax) -> ir.Entry:
        kind, start, end = node.type, node.start_byte, node.end_byte
        if kind in ("pair", "pair_pattern"):
            return ir.Entry(start, end, self._key(node.child_by_field_name("key")), self.field(node, "value"))
        if kind == "method_definition":
            return ir.Entry(start, end, self._key(node.child_by_field_name("name")), self.function(node))
        if kind in ("spread_element", "rest_pattern"):
            return ir.Entry(start, end, None, self.first(node))
        return ir.Entry(start, end, self.text(node.child_by_field_name("left") or node), self.expression(node))

    def _key(self, node: Syntax | None) -> str | ir.Node:
        if node is not None and node.type == "computed_property_name":
            return self.first(node)
        return self.text(node).strip("\"'")

    def e_unary_expression(self, node: Syntax) -> ir.Node:
        operator, operand = self.text(node.child_by_field_name("operator")), self.field(node, "argument")
        if operator == "void":
            return self.literal(node, None) if type(operand) is ir.Lit else operand
        return self.op(node, {"!": "not", "typeof": "typeof"}.get(operator, ""), operand)

    def e_update_expression(self, node: Syntax) -> ir.Node:
        return ir.Assign(node.start_byte, node.end_byte, self.field(node, "argument"), self.op(node, ""))

    def e_binary_expression(self, node: Syntax) -> ir.Node:
        spelled, operands = self.chain(node)
        left, right = operands[0], node.child_by_field_name("right")
        if spelled == ">" and right and right.type == "template_string" and type(left) is ir.Op and left.operands:
            # The grammar reads the tagged template db.run<T>`...` as two comparisons.
            return ir.Call(node.start_byte, node.end_byte, left.operands[0], operands[1:], [])
        operator = _OPERATORS.get(spelled, "")
        if operator in ("==", "!==", "in", "isinstance", *ir.ORDERINGS) and len(operands) != 2:
            operator = ""
        result = self.op(node, operator.removeprefix("!"), *operands)
        return self.op(node, "not", result) if operator.startswith("!") else result

    def e_ternary_expression(self, node: Syntax) -> ir.Node:
        parts = [self.field(node, part) for part in ("condition", "consequence", "alternative")]
        return commonjs.conditional(ir.Op(node.start_byte, node.end_byte, "?", parts))

    def e_assignment_expression(self, node: Syntax) -> ir.Node:
        return ir.Assign(node.start_byte, node.end_byte, self.field(node, "left"), self.field(node, "right"))

    def e_augmented_assignment_expression(self, node: Syntax) -> ir.Node:
        target = self.field(node, "left")
        operator = _OPERATORS.get(self.text(node.child_by_field_name("operator"))[:-1], "")
        value = self.op(node, operator, target, self.field(node, "right"))
        return ir.Assign(node.start_byte, node.end_byte, target, value)

    def e_jsx_opening_element(self, node: Syntax) -> ir.Node:
        """An element is a call of its component with one object of properties."""
        entries = []
        for attribute in node.children_by_field_name("attribute"):
            name, *given = named(attribute) or [attribute]
            if attribute.type == "jsx_attribute":
                value = self.expression(given[0]) if given else self.literal(name, True)
                entries.append(ir.Entry(attribute.start_byte, attribute.end_byte, self.text(name), value))
        start, end = node.start_byte, node.end_byte
        return ir.Call(start, end, self.field(node, "name"), [ir.Obj(start, end, entries)], [])

    e_jsx_self_closing_element = e_jsx_opening_element

    def function(self, node: Syntax) -> ir.Function:
        name = node.child_by_field_name("name")
        kind = "arrow" if node.type == "arrow_function" else ""
        if name is not None and node.type == "method_definition":
            before = self._text[node.start_byte : name.start_byte].split()
            kind = "getter" if b"get" in before else ""
        return ir.Function(
            *(node.start_byte, node.end_byte, self.text(name), (name or node).start_byte, []),
            lambda: self._function_body(self._unfold(node)),
            [],
            (lambda: self.field(node, "return_type")) if node.child_by_field_name("return_type") else None,
            kind,
            b"async" in self._text[node.start_byte : name.start_byte if name else node.start_byte + 5],
        )

    e_arrow_function = e_function_expression = e_generator_function = function

    def _function_body(self, node: Syntax) -> list[ir.Node]:
        params: list[ir.Node] = []
        fields: list[ir.Node] = []
        listed = node.child_by_field_name("parameters")
        for param in named(listed) if listed else node.children_by_field_name("parameter"):
            start, end = param.start_byte, param.end_byte
            target = self.expression(param.child_by_field_name("pattern") or param)
            if type(target) is ir.Name and target.id == "this":
                continue
            rest = "*" if type(target) is ir.Spread else ""
            target = target.value if type(target) is ir.Spread else target
            params.append(
                ir.Param(start, end, target, self.optional(param, "value"), self.optional(param, "type"), rest)
            )
            if type(target) is ir.Name and target.start > start and not rest:  # `private client: Client`
                fields.append(
                    ir.Assign(start, end, ir.Attr(start, end, ir.Name(start, end, "this"), target.id), target)
                )
        body = node.child_by_field_name("body")
        if body is not None and body.type != "statement_block":
            result = ir.Jump(body.start_byte, body.end_byte, "return", self.expression(body))
            return commonjs.function_body(params, [result])
        return commonjs.function_body(params, fields + self.statement(body))

    def e_class(self, node: Syntax) -> ir.Class:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body") or node
        clauses = [clause for part in node.named_children if part.type == "class_heritage" for clause in named(part)]
        clauses += [part for part in node.named_children if part.type == "extends_type_clause"]
        bases = [self.expression(base) for clause in clauses for base in named(clause) if base.type != "type_arguments"]
        return ir.Class(
            *(node.start_byte, node.end_byte, self.text(name), (name or node).start_byte),
            [self.first(decorator) for decorator in node.children_by_field_name("decorator")],
            lambda: self._members(self._unfold(body)),
            [],
            [base.owner if type(base) is ir.Index else base for base in bases],
            node.type in ("abstract_class_declaration", "interface_declaration"),
        )

    def _members(self, body: Syntax) -> list[ir.Node]:
        members: list[ir.Node] = []
        decorators: list[Syntax] = []
        for node in named(body):
            if node.type == "decorator":
                decorators.append(node)
            elif node.type == "method_definition":
                method = self.function(node)
                method.decorators = [self.first(decorator) for decorator in decorators]
                method.start = (decorators[0] if decorators else node).start_byte
                members.append(method)
                decorators = []
            elif node.type in ("public_field_definition", "property_signature"):
                members.append(self.declare(node, ir.Name(0, 0, self.text(node.child_by_field_name("name")))))
            elif node.type == "class_static_block":
                start, end = node.byte_range
                members.append(ir.Function(start, end, ir.STATIC_BLOCK, start, [], partial(self.body, node), []))
        return members

    def declare(self, node: Syntax, target: ir.Node) -> ir.Node:
        """A variable or field. An anonymous function or class takes its name."""
        value = self.optional(node, "value")
        if isinstance(value, ir.Definition) and type(target) is ir.Name and not value.name:
            value.name = target.id
        return ir.Assign(node.start_byte, node.end_byte, target, value, self.optional(node, "type"))


def _misread_non_null(node: Syntax) -> bool:
    return node.type == "non_null_expression" and node.named_children[0].type in (
        "binary_expression",
        "unary_expression",
    )
