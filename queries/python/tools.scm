; Places that may declare a tool or hand tools to an agent.
(call function: [(identifier) @callee (attribute attribute: (identifier) @callee)])
(decorator (_) @decorator)
(class_definition) @class
(keyword_argument name: (identifier) @key)
(pair key: (string) @key)
