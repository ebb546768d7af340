; Functions that are named as dispatchers, and the traces of a tool call in others.
(function_definition name: (identifier) @function)
(attribute attribute: (identifier) @member)
(subscript subscript: (string) @member)
(comparison_operator (string) @member)
(argument_list . (string) @member)
(parameters [(identifier) @parameter (typed_parameter (identifier) @parameter)])
(subscript value: [(identifier) @table (attribute attribute: (identifier) @table)] subscript: (identifier))
