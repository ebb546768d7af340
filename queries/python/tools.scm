; Places that may declare a tool or hand tools to an agent.
(call function: [(identifier) @callee (attribute attribute: (identifier) @callee)])
(decorator (_) @decorator)
(class_definition) @class
(keyword_argument name: (identifier) @key)
(pair key: (string) @key)
(assignment left: [(identifier) @table (attribute attribute: (identifier) @table)] right: [(list) (tuple) (dictionary)])
(function_definition name: (identifier) @table body: (block [(return_statement [(list) (identifier)])
  (_ body: (block (return_statement [(list) (identifier)])))]))
