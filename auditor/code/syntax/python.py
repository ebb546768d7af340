"""Python syntax to the neutral form."""

from tree_sitter import Node as Syntax

from auditor.code.syntax import ir, plain
from auditor.code.syntax.converter import Converter, if_chain, named

_KINDS = {"property": "getter", "cached_property": "getter", "staticmethod": "static", "classmethod": "class"}
_COMPARISONS = {"==": "==", "is": "==", "in": "in", "!=": "!==", "is not": "!==", "not in": "!in"}
_COMPARISONS |= {sign: sign for sign in ir.ORDERINGS}


class PythonConverter(Converter):
    s_block = s_module = Converter.block
    s_pass_statement = s_global_statement = s_nonlocal_statement = s_future_import_statement = Converter.nothing
    e_type = e_as_pattern_target = Converter.first
    e_integer = Converter.e_number

    def e_none(self, node: Syntax) -> ir.Node:
        return self.literal(node, None)

    def e_string(self, node: Syntax) -> ir.Node:
        start, end = node.byte_range
        if self._text[start] in b"\"'" and not node.has_error:  # no prefix, so nothing is put into it
            quotes = 3 if end - start > 5 and self._text[start] == self._text[start + 1] else 1
            return ir.Lit(start, end, self._text[start + quotes : end - quotes].decode(errors="replace"))
        return self.template(node, self._pieces(node))

    def e_concatenated_string(self, node: Syntax) -> ir.Node:
        return self.template(node, [piece for part in named(node) for piece in self._pieces(part)])

    def _pieces(self, node: Syntax) -> list[str | ir.Node]:
        return [
            self.text(part) if part.type == "string_content" else self.field(part, "expression")
            for part in node.named_children[1:-1]
        ]

    def e_attribute(self, node: Syntax) -> ir.Node:
        owner, name = self.field(node, "object"), self.text(node.child_by_field_name("attribute"))
        if type(owner) is ir.Spread:  # the grammar binds the star of `[*a.b(c)]` too tightly
            return ir.Spread(owner.start, node.end_byte, ir.Attr(owner.start, node.end_byte, owner.value, name))
        return ir.Attr(node.start_byte, node.end_byte, owner, name)

    def e_subscript(self, node: Syntax) -> ir.Node:
        keys = [self.expression(key) for key in node.children_by_field_name("subscript")]
        key = keys[0] if len(keys) == 1 else ir.Arr(node.start_byte, node.end_byte, keys)
        return ir.Index(node.start_byte, node.end_byte, self.field(node, "value"), key)

    def e_generic_type(self, node: Syntax) -> ir.Node:
        return ir.Index(node.start_byte, node.end_byte, self.first(node), self.e_list(named(node)[-1]))

    def e_call(self, node: Syntax) -> ir.Node:
        args: list[ir.Node] = []
        keywords: list[ir.Entry] = []
        given = node.child_by_field_name("arguments")
        for arg in [] if given is None else named(given) if given.type == "argument_list" else [given]:
            kind = arg.type
            if kind == "keyword_argument":
                key = self.text(arg.child_by_field_name("name"))
                keywords.append(ir.Entry(arg.start_byte, arg.end_byte, key, self.field(arg, "value")))
            elif kind == "dictionary_splat":
                keywords.append(ir.Entry(arg.start_byte, arg.end_byte, None, self.first(arg)))
            else:
                args.append(self.expression(arg))
        func, start, end = self.field(node, "function"), node.start_byte, node.end_byte
        if type(func) is ir.Spread:
            return ir.Spread(start, end, ir.Call(start, end, func.value, args, keywords))
        if type(func) is ir.Name and func.id == "isinstance" and len(args) == 2:
            return self.op(node, "isinstance", *args)
        if type(func) is ir.Name and func.id == "super":
            return ir.Name(start, end, "super")
        return ir.Call(start, end, func, args, keywords)

    def e_list(self, node: Syntax) -> ir.Node:
        return ir.Arr(node.start_byte, node.end_byte, [self.expression(item) for item in named(node)])

    e_tuple = e_set = e_expression_list = e_pattern_list = e_tuple_pattern = e_list_pattern = e_list

    def e_list_splat(self, node: Syntax) -> ir.Node:
        return ir.Spread(node.start_byte, node.end_byte, self.first(node))

    e_list_splat_pattern = e_list_splat

    def e_pair(self, node: Syntax) -> ir.Entry:
        if node.type != "pair":
            return ir.Entry(node.start_byte, node.end_byte, None, self.first(node))
        key = self.field(node, "key")
        plain = key.value if type(key) is ir.Lit and isinstance(key.value, str) else key
        return ir.Entry(node.start_byte, node.end_byte, plain, self.field(node, "value"))

    def e_dictionary(self, node: Syntax) -> ir.Node:
        return ir.Obj(node.start_byte, node.end_byte, [self.e_pair(item) for item in named(node)])

    def e_list_comprehension(self, node: Syntax) -> ir.Node:
        result = self.field(node, "body")
        for clause in reversed(named(node)):
            if clause.type == "for_in_clause":
                target, source = self.field(clause, "left"), self.field(clause, "right")
                result = ir.Comprehension(node.start_byte, node.end_byte, target, source, result)
            elif clause.type == "if_clause" and type(result) is ir.Entry:
                value = self.op(node, "filter", self.first(clause), result.value)
                result = ir.Entry(result.start, result.end, result.key, value)
            elif clause.type == "if_clause":
                result = self.op(node, "filter", self.first(clause), result)
        return result

    e_set_comprehension = e_generator_expression = e_dictionary_comprehension = e_list_comprehension

    def e_binary_operator(self, node: Syntax) -> ir.Node:
        operator, operands = self.chain(node)
        return self.op(node, operator if operator in ("and", "or", "+", "/", "%", "|") else "", *operands)

    e_boolean_operator = e_binary_operator

    def e_not_operator(self, node: Syntax) -> ir.Node:
        return self.op(node, "not", self.field(node, "argument"))

    def e_comparison_operator(self, node: Syntax) -> ir.Node:
        operands = [self.expression(operand) for operand in named(node)]
        spelled = " ".join(" ".join(map(self.text, node.children_by_field_name("operators"))).split())
        operator = _COMPARISONS.get(spelled, "") if len(operands) == 2 else ""
        test = self.op(node, operator.removeprefix("!"), *operands)
        return self.op(node, "not", test) if operator.startswith("!") else test

    def e_conditional_expression(self, node: Syntax) -> ir.Node:
        parts = [self.expression(part) for part in named(node)]
        return self.op(node, "?", parts[1], parts[0], parts[2]) if len(parts) == 3 else self.op(node, "", *parts)

    def e_yield(self, node: Syntax) -> ir.Node:
        return self.op(node, "yield", self.first(node))

    def e_named_expression(self, node: Syntax) -> ir.Node:
        return ir.Assign(node.start_byte, node.end_byte, self.field(node, "name"), self.field(node, "value"))

    def e_assignment(self, node: Syntax) -> ir.Node:
        target, value = self.field(node, "left"), self.optional(node, "right")
        return ir.Assign(node.start_byte, node.end_byte, target, value, self.optional(node, "type"))

    def e_augmented_assignment(self, node: Syntax) -> ir.Node:
        target = self.field(node, "left")
        operator = self.text(node.child_by_field_name("operator"))[:-1]
        value = self.op(node, operator if operator in ("+", "|", "&") else "", target, self.field(node, "right"))
        return ir.Assign(node.start_byte, node.end_byte, target, value)

    def e_lambda(self, node: Syntax) -> ir.Node:
        def convert() -> list[ir.Node]:
            return [*self._params(node), ir.Jump(node.start_byte, node.end_byte, "return", self.field(node, "body"))]

        return ir.Function(node.start_byte, node.end_byte, "", node.start_byte, [], convert, [], kind="arrow")

    def _params(self, function: Syntax) -> list[ir.Node]:
        params: list[ir.Node] = []
        listed = function.child_by_field_name("parameters")
        for node in named(listed) if listed else []:
            if node.type.endswith("separator"):
                continue
            name = node.named_children[0] if node.type.endswith("parameter") else node
            spelled = self.text(name)
            bare = spelled.lstrip("*")
            target = ir.Name(name.start_byte, name.end_byte, bare.strip())
            default, annotation = self.optional(node, "value"), self.optional(node, "type")
            stars = spelled[: len(spelled) - len(bare)]
            params.append(ir.Param(node.start_byte, node.end_byte, target, default, annotation, stars))
        return params

    def s_function_definition(self, node: Syntax) -> list[ir.Node]:
        name = node.child_by_field_name("name") or node
        annotated = self._text.find(b"->", *node.byte_range) >= 0
        function = ir.Function(
            *(node.start_byte, node.end_byte, self.text(name), name.start_byte, []),
            lambda: self._params(whole := self._unfold(node)) + self.body(whole),
            [],
            (lambda: self.field(self._unfold(node), "return_type")) if annotated else None,
            is_async=self._text.startswith(b"async", node.start_byte),
        )
        return [function]

    def s_class_definition(self, node: Syntax) -> list[ir.Node]:
        name, listed = node.child_by_field_name("name") or node, node.child_by_field_name("superclasses")
        bases = [self.expression(base) for base in named(listed) if base.type != "keyword_argument"] if listed else []
        bases = [base.owner if type(base) is ir.Index else base for base in bases]
        start, end = node.start_byte, node.end_byte
        return [ir.Class(start, end, self.text(name), name.start_byte, [], lambda: self.body(node), [], bases)]

    def s_decorated_definition(self, node: Syntax) -> list[ir.Node]:
        result = self.body(node, "definition")
        for definition in result:
            if isinstance(definition, ir.Definition):
                definition.start = node.start_byte
                for decorator in (self.first(child) for child in node.named_children if child.type == "decorator"):
                    kind = _KINDS.get(ir.last_name(decorator))
                    if kind and isinstance(definition, ir.Function):
                        definition.kind = kind
                    else:
                        definition.decorators.append(decorator)
        return result

    def s_expression_statement(self, node: Syntax) -> list[ir.Node]:
        if node.child_count == 1:
            return [self.expression(node.child(0))]
        return [self.expression(child) for child in named(node)]

    def s_type_alias_statement(self, node: Syntax) -> list[ir.Node]:
        """Also how the grammar reads `type(x).y = run(c)`."""
        return [self.expression(named(node)[-1])]

    def s_delete_statement(self, node: Syntax) -> list[ir.Node]:
        """Only an item counts, since its owner may have a `__delitem__`."""
        written = self.first(node)
        targets = written.items if type(written) is ir.Arr else [written]
        return [ir.Op(target.start, target.end, "del", [target]) for target in targets if type(target) is ir.Index]

    def s_raise_statement(self, node: Syntax) -> list[ir.Node]:
        return self.jump(node, "raise")

    def s_assert_statement(self, node: Syntax) -> list[ir.Node]:
        start, end = node.start_byte, node.end_byte
        return [ir.If(start, end, self.first(node), [], [ir.Jump(start, end, "raise", None)])]

    def s_import_statement(self, node: Syntax) -> list[ir.Node]:
        result = []
        for module, alias in self._imported(node):
            top = module.partition(".")[0]
            source = ir.Import(node.start_byte, node.end_byte, module if alias else top, None)
            result.append(self.bind(node, alias or top, source))
        return result

    def s_import_from_statement(self, node: Syntax) -> list[ir.Node]:
        module, start, end = self.text(node.child_by_field_name("module_name")), node.start_byte, node.end_byte
        if node.named_children[-1].type == "wildcard_import":
            return [self.bind(node, ir.STAR, ir.Import(start, end, module, None))]
        return [self.bind(node, as_ or name, ir.Import(start, end, module, name)) for name, as_ in self._imported(node)]

    def _imported(self, node: Syntax) -> list[tuple[str, str]]:
        return [
            (self.text(item.child_by_field_name("name") or item), self.text(item.child_by_field_name("alias")))
            for item in node.children_by_field_name("name")
        ]

    def s_if_statement(self, node: Syntax) -> list[ir.Node]:
        clauses = [node, *node.children_by_field_name("alternative")]
        orelse = self.body(clauses.pop()) if clauses[-1].type == "else_clause" else []
        arms = [(arm.start_byte, self.field(arm, "condition"), self.body(arm, "consequence")) for arm in clauses]
        return if_chain(arms, orelse, node.end_byte)

    def s_for_statement(self, node: Syntax) -> list[ir.Node]:
        target, source = self.field(node, "left"), self.field(node, "right")
        orelse = node.child_by_field_name("alternative")
        after = self.body(orelse) if orelse else []
        return [plain.loop(ir.Loop(node.start_byte, node.end_byte, target, source, self.body(node), after))]

    def s_with_statement(self, node: Syntax) -> list[ir.Node]:
        result: list[ir.Node] = []
        suppressed: list[ir.Node] = []
        for item in named(named(node)[0]):
            value = item.child_by_field_name("value")
            if value is not None and value.type == "as_pattern":
                entered = self.op(value, "enter", self.first(value))
                result.append(ir.Assign(item.start_byte, item.end_byte, self.field(value, "alias"), entered))
            else:
                result.append(manager := self.expression(value))
                if type(manager) is ir.Call:
                    manager.awaited = self._text.startswith(b"async", node.start_byte)
                    suppressed += manager.args if ir.last_name(manager) == "suppress" else []
        if not suppressed:
            return result + self.body(node)
        start, end = result[-1].end, node.end_byte
        return [*result, ir.Try(start, end, self.body(node), [ir.Handler(end, end, suppressed, None, [])], [], [])]

    def s_try_statement(self, node: Syntax) -> list[ir.Node]:
        result = ir.Try(node.start_byte, node.end_byte, self.body(node), [], [], [])
        for clause in named(node):
            if clause.type.startswith("except"):
                result.handlers.append(self._handler(clause))
            elif clause.type == "else_clause":
                result.orelse = self.body(clause)
            elif clause.type == "finally_clause":
                result.final = self.block(clause)
        return [result]

    def _handler(self, clause: Syntax) -> ir.Handler:
        *caught, block = named(clause) or [clause]
        name = None
        if caught and caught[0].type == "as_pattern":
            name, caught = self.text(caught[0].child_by_field_name("alias")), named(caught[0])[:1]
        listed = [self.expression(kind) for kind in caught]
        types = [kind for item in listed for kind in (item.items if type(item) is ir.Arr else [item])]
        return ir.Handler(clause.start_byte, clause.end_byte, types, name, self.statement(block))

    def s_match_statement(self, node: Syntax) -> list[ir.Node]:
        subject = self.field(node, "subject")
        arms = []
        for case in named(node.child_by_field_name("body") or node):
            if case.type == "case_clause":
                tests = [self._pattern(named(case)[0], subject)]
                tests += [self.first(guard) for guard in case.children_by_field_name("guard")]
                arms.append((case.start_byte, self.op(named(case)[0], "and", *tests), self.body(case, "consequence")))
        return [subject, *if_chain(arms, [], node.end_byte)]

    def _pattern(self, node: Syntax, subject: ir.Node) -> ir.Node:
        """A test that is true when `subject` matches, and that binds what the pattern captures."""
        kind, inner = node.type, named(node)
        if kind == "as_pattern" and len(inner) == 2:
            captured = self.op(node, ",", self.bind(node, self.text(inner[1]), subject), self.literal(node, True))
            return self.op(node, "and", self._pattern(inner[0], subject), captured)
        if kind in ("case_pattern", "as_pattern") and inner:
            return self._pattern(inner[0], subject)
        if kind == "case_pattern" or (kind == "dotted_name" and len(inner) == 1):
            return self.op(node, ",", self.bind(node, self.text(node), subject), self.literal(node, True))
        if kind == "union_pattern":
            return self.op(node, "or", *(self._pattern(option, subject) for option in inner))
        if kind == "class_pattern":
            fields = [self._pattern(field, subject) for field in inner[1:] if "=" in self.text(field)]
            return self.op(node, "and", self.op(node, "isinstance", subject, self.expression(inner[0])), *fields)
        if kind == "keyword_pattern" and len(inner) == 2:
            return self._pattern(inner[1], ir.Attr(node.start_byte, node.end_byte, subject, self.text(inner[0])))
        if kind == "dict_pattern":
            return self.op(node, "and", self.op(node, "", subject), *self._keyed_patterns(node, subject))
        if kind.endswith("_pattern"):
            return self.op(node, "", subject)
        return self.op(node, "==", subject, self.expression(node))

    def _keyed_patterns(self, node: Syntax, subject: ir.Node) -> list[ir.Node]:
        """Only plain words and captures. Others hold members, which would change stored fingerprints."""
        pairs = zip(node.children_by_field_name("key"), node.children_by_field_name("value"), strict=False)
        return [
            self._pattern(value, ir.Index(key.start_byte, key.end_byte, subject, self.expression(key)))
            for key, value in pairs
            if key.type == "string" and self.text(value).strip("\"'").isidentifier()
        ]

    def e_dotted_name(self, node: Syntax) -> ir.Node:
        result = self.first(node)
        for part in named(node)[1:]:
            result = ir.Attr(node.start_byte, part.end_byte, result, self.text(part))
        return result
