name: semantic-kernel
title: Semantic Kernel
python:
  fix: Add a `function_invocation` filter to the kernel that asks a person, and calls `next` only after a yes.
  triggers: [FilterTypes, function_invocation]
  tools:
    - {calls: ["semantic_kernel:kernel_function"], handler: ["0", func], name: [name]}
  hooks:
    - &filter {calls: ["*:add_filter"], clue: semantic_kernel, option: ["1", filter], selected_by: [function_invocation, FUNCTION_INVOCATION]}
    - {<<: *filter, calls: ["semantic_kernel:Kernel.filter"], option: ["0"]}
