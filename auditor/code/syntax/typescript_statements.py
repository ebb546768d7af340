"""TypeScript, TSX and JavaScript statements to the neutral form."""

from tree_sitter import Node as Syntax

from auditor.code.syntax import ir, plain
from auditor.code.syntax.converter import Converter, if_chain, named
from auditor.code.syntax.typescript import ExpressionConverter


class TypeScriptConverter(ExpressionConverter):
    s_empty_statement = s_ambient_declaration = s_function_signature = s_hash_bang_line = Converter.nothing

    def s_statement_block(self, node: Syntax) -> list[ir.Node]:
        """Function declarations go first, since they can be called above their place."""
        return sorted(self.block(node), key=lambda statement: type(statement) is not ir.Function)

    s_program = s_else_clause = s_statement_block

    def s_expression_statement(self, node: Syntax) -> list[ir.Node]:
        return self.block(node)

    def s_internal_module(self, node: Syntax) -> list[ir.Node]:
        """A namespace: its members are visible in the file, and as fields of its name."""
        body, start, end = self.body(node), node.start_byte, node.end_byte
        members = [ir.Entry(0, 0, name, ir.Name(0, 0, name)) for member in body for name in _declared(member)]
        return [*body, self.bind(node, self.text(node.child_by_field_name("name")), ir.Obj(start, end, members))]

    def s_labeled_statement(self, node: Syntax) -> list[ir.Node]:
        return self.body(node)

    def s_throw_statement(self, node: Syntax) -> list[ir.Node]:
        return self.jump(node, "raise")

    def s_lexical_declaration(self, node: Syntax) -> list[ir.Node]:
        return [self.declare(declarator, self.field(declarator, "name")) for declarator in named(node)]

    s_variable_declaration = s_lexical_declaration

    def s_function_declaration(self, node: Syntax) -> list[ir.Node]:
        return [self.function(node)]

    s_generator_function_declaration = s_function_declaration

    def s_class_declaration(self, node: Syntax) -> list[ir.Node]:
        return [self.e_class(node)]

    s_abstract_class_declaration = s_interface_declaration = s_class_declaration

    def s_type_alias_declaration(self, node: Syntax) -> list[ir.Node]:
        value = node.child_by_field_name("value")
        if value is None or value.type != "object_type":
            return []
        return [self.declare(node, self.field(node, "name"))]

    def s_enum_declaration(self, node: Syntax) -> list[ir.Node]:
        entries = []
        number: int | None = -1
        for member in named(node.child_by_field_name("body") or node):
            key = self.text(member.child_by_field_name("name") or member)
            value = self.optional(member, "value")
            number = number + 1 if value is None and number is not None else ir.integer(value)
            if type(value) is not ir.Lit or not isinstance(value.value, str):
                value = ir.Lit(member.start_byte, member.end_byte, key, number)
            entries.append(ir.Entry(member.start_byte, member.end_byte, key, value))
        members = ir.Obj(node.start_byte, node.end_byte, entries)
        return [self.bind(node, self.text(node.child_by_field_name("name")), members)]

    def s_import_statement(self, node: Syntax) -> list[ir.Node]:
        result = []
        for clause in named(node):
            module = self.text(node.child_by_field_name("source") or clause.child_by_field_name("source"))[1:-1]
            for part in named(clause) if clause.type.startswith("import_") else []:
                if part.type == "named_imports":
                    result += [self.bind(node, as_, _import(node, module, name)) for name, as_ in self._renames(part)]
                elif part.type == "namespace_import":
                    result.append(self.bind(node, self.text(named(part)[0]), _import(node, module, None)))
                elif part.type == "identifier":
                    name = "default" if clause.type == "import_clause" else None
                    result.append(self.bind(node, self.text(part), _import(node, module, name)))
        return result

    def _renames(self, node: Syntax) -> list[tuple[str, str]]:
        pairs = [(item.child_by_field_name("name"), item.child_by_field_name("alias")) for item in named(node)]
        return [(self.text(name), self.text(alias or name)) for name, alias in pairs]

    def s_export_statement(self, node: Syntax) -> list[ir.Node]:
        declaration, parts = node.child_by_field_name("declaration"), named(node)
        module = self.text(node.child_by_field_name("source"))[1:-1]
        if declaration is not None:
            result = self.statement(declaration)
            if result and type(cls := result[0]) is ir.Class and (written := node.children_by_field_name("decorator")):
                cls.start, cls.decorators = node.start_byte, [*map(self.first, written), *cls.decorators]
            if result and any(child.type == "default" for child in node.children):
                names = _declared(result[0])
                result += [self.bind(node, ir.EXPORT + "default", ir.Name(0, 0, name)) for name in names]
            return result
        if not parts:
            return []
        if parts[0].type == "export_clause":
            return [
                self.bind(node, ir.EXPORT + alias, _import(node, module, name) if module else ir.Name(0, 0, name))
                for name, alias in self._renames(parts[0])
            ]
        if module:
            alias = named(parts[0])[0] if parts[0].type == "namespace_export" and named(parts[0]) else None
            return [self.bind(node, ir.EXPORT + self.text(alias) if alias else ir.STAR, _import(node, module, None))]
        return [self.bind(node, ir.EXPORT + "default", self.expression(parts[-1]))]

    def s_if_statement(self, node: Syntax) -> list[ir.Node]:
        arms, end = [], node.end_byte
        while True:
            arms.append((node.start_byte, self.field(node, "condition"), self.body(node, "consequence")))
            orelse = node.child_by_field_name("alternative")
            inner = named(orelse) if orelse else []
            if len(inner) != 1 or inner[0].type != "if_statement":
                return if_chain(arms, self.statement(orelse), end)
            node = inner[0]

    def s_for_in_statement(self, node: Syntax) -> list[ir.Node]:
        target, source = self.field(node, "left"), self.field(node, "right")
        return [plain.loop(ir.Loop(node.start_byte, node.end_byte, target, source, self.body(node)))]

    def s_for_statement(self, node: Syntax) -> list[ir.Node]:
        body = self.body(node) + self.body(node, "increment")
        test = self.body(node, "condition") or [self.literal(node, True)]
        loop = ir.Loop(node.start_byte, node.end_byte, None, test[0], body)
        return [*self.body(node, "initializer"), plain.counting_loop(loop, self._text)]

    def s_do_statement(self, node: Syntax) -> list[ir.Node]:
        start, end = node.start_byte, node.end_byte
        leave = ir.If(start, end, self.field(node, "condition"), [], [ir.Jump(start, end, "break")])
        return [ir.Loop(start, end, None, self.literal(node, True), [*self.body(node), leave])]

    def s_try_statement(self, node: Syntax) -> list[ir.Node]:
        caught, final = node.child_by_field_name("handler"), node.child_by_field_name("finalizer")
        result = ir.Try(node.start_byte, node.end_byte, self.body(node), [], [], self.body(final) if final else [])
        if caught is not None:
            name = self.text(caught.child_by_field_name("parameter")) or None
            result.handlers.append(ir.Handler(caught.start_byte, caught.end_byte, [], name, self.body(caught)))
        return [result]

    def s_switch_statement(self, node: Syntax) -> list[ir.Node]:
        """A chain of tests. The body of a case takes in the cases that it falls through to."""
        subject = self.field(node, "value")
        arms, default = [], []
        following: list[ir.Node] = []
        for case in reversed(named(node.child_by_field_name("body") or node)):
            own = [statement for part in case.children_by_field_name("body") for statement in self.statement(part)]
            following = own if own and _leaves(own[-1]) else own + following
            label = case.child_by_field_name("value")
            if label is None:
                default = following
            else:
                arms.append((case.start_byte, self.op(label, "==", subject, self.expression(label)), following))
        return [ir.Switch(node.start_byte, node.end_byte, if_chain(arms[::-1], default, node.end_byte))]


def _import(node: Syntax, module: str, name: str | None) -> ir.Node:
    return ir.Import(node.start_byte, node.end_byte, module, name)


def _declared(node: ir.Node) -> list[str]:
    if isinstance(node, ir.Definition):
        return [node.name]
    return list(ir.bound_names(node.target)) if type(node) is ir.Assign else []


def _leaves(node: ir.Node) -> bool:
    if type(node) is ir.Try:
        return all(body and _leaves(body[-1]) for body in (node.body, *(handler.body for handler in node.handlers)))
    return type(node) is ir.Jump
