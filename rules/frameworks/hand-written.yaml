name: hand-written
title: Hand-written loops and tools
python:
  fix: Describe the action to a person before it runs, wait for the answer, and return without acting unless it is a yes.
  tools:
    - {calls: ["*:llm.register_function"], handler: ["1", handler], name: ["0", function_name]}
  classes:
    - {calls: ["*:ToolExecutor"], methods: [__call__]}
  asks:
    - answer: text
      calls:
        - :input
        - click|typer:prompt|getchar
        - readchar:readkey|readchar
        - msvcrt:getch|getwch
        - InquirerPy:select|text
        - rich:Prompt.ask|Console.input
        - prompt_toolkit:prompt|prompt_async
        - questionary:select|text
        - aioconsole:ainput
        - sys:stdin.readline|stdin.read
        - "?:console.input|prompt_async"
    - raises_with: [abort]
      calls:
        - click|typer|prompt_toolkit|questionary|inquirer|InquirerPy:confirm
        - rich:Confirm.ask
        - tkinter:askyesno|askokcancel
        - chainlit:AskActionMessage|AskUserMessage
typescript:
  fix: Describe the action to a person before it runs, wait for the answer, and return without acting unless it is a yes.
  tools:
    - {calls: ["*:recorder.tool"], handler: ["1"], name: ["0"]}
  asks:
    - answer: text
      calls:
        - readline|readline-sync:question
        - "?:rl.question"
        - "@inquirer/*|@clack/prompts:input|text|select"
        - :prompt|window.prompt
    - calls:
        - :confirm|window.confirm
        - readline-sync:keyInYN|keyInYNStrict
        - electron:showMessageBoxSync
    - promise: true
      calls:
        - :prompts|@inquirer/confirm
        - "@inquirer/*|@clack/prompts:confirm"
        - inquirer|enquirer:prompt
        - vscode:showWarningMessage|showQuickPick
        - electron:showMessageBox
