; Places that may declare a tool or hand tools to an agent.
(call_expression function: [(identifier) @callee (super) @callee (member_expression property: (_) @callee)])
(call_expression function: (await_expression [(identifier) @callee (member_expression property: (_) @callee)]))
; (0, module.tool)(...), as compilers write it
(call_expression function: (parenthesized_expression (sequence_expression (member_expression property: (_) @callee))))
; (server.tool as any)(...)
(call_expression function: (parenthesized_expression (as_expression . (member_expression property: (_) @callee))))
(new_expression constructor: [(identifier) @callee (member_expression property: (_) @callee)])
(decorator (_) @decorator)
[(class_declaration) (class)] @class
(object [(pair key: (_) @key) (method_definition name: (_) @key) (shorthand_property_identifier) @key])
(variable_declarator name: (identifier) @table value: [(object) (as_expression . (object)) (satisfies_expression . (object))])
(pair key: (property_identifier) @table value: (object (method_definition)))
