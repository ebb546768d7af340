; Options, defaults and flags that may turn approvals off, and calls that may grant them.
(keyword_argument name: (identifier) @key)
(pair key: (string) @key)
(assignment left: [(identifier) @key (attribute attribute: (identifier) @key) (subscript subscript: (string) @key)])
(default_parameter name: (identifier) @key)
(typed_default_parameter name: (identifier) @key)
(list (string) @flag)
(argument_list (string) @flag)
(call function: (attribute attribute: (identifier) @callee))
