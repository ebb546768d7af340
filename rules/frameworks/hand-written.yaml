name: hand-written
title: Hand-written loops and tools
python:
  fix: Describe the action to a person before it runs, wait for the answer, and return without acting unless it is a yes.
  tools:
    - {calls: ["*:llm.register_function"], handler: ["1", handler], name: ["0", function_name]}
  classes:
    - {calls: ["*:ToolExecutor"], methods: [__call__]}
  hooks:
    - {calls: ["llm:chain|conversation"], clue: before_call, option: [before_call], only_raising_denies: true}
  asks:
    - answer: text
      calls:
        - :input
        - builtins:input
        - click|typer:prompt|getchar
        - readchar:readkey|readchar
        - msvcrt:getch|getwch
        - rich:Prompt.ask|Console.input
        - prompt_toolkit:prompt|prompt_async
        - tkinter:askquestion|askstring
        - PySide*|PyQt*|qtpy:QMessageBox.question
        - aioconsole:ainput
        - simple_term_menu:TerminalMenu.show
        - beaupy:select|prompt
        - inquirer:list_input
        - pick:pick
        - getpass:getpass
        - "?:console.input|prompt_async"
    - {answer: text, or_a_protocol: true, exactly: line, calls: ["sys:stdin.readline"]}
    - {answer: text, or_a_protocol: true, calls: ["sys:stdin.read"]}
    - raises_with: [abort]
      exactly: boolean
      calls:
        - click|typer|prompt_toolkit|inquirer:confirm
        - rich:Confirm.ask
        - beaupy:confirm
        - tkinter:askyesno|askokcancel|askyesnocancel
    - {answer: form, calls: ["inquirer|InquirerPy|PyInquirer|questionary:prompt"]}
    - {built_first: true, calls: ["questionary|InquirerPy:confirm"]}
    - {built_first: true, answer: text, calls: ["questionary|InquirerPy:select|text"]}
    - {built_first: true, answer: form, calls: ["chainlit:AskActionMessage|AskUserMessage"]}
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
        - :prompt|window.prompt|process.stdin.once
    - {answer: text, made_first: true, calls: [":prompt-sync"]}
    - exactly: boolean
      calls:
        - :confirm|window.confirm
        - readline-sync:keyInYN|keyInYNStrict
    - {promise: true, exactly: boolean, calls: [":@inquirer/confirm", "@inquirer/*:confirm"]}
    - {promise: true, calls: ["consola:prompt"]}
    - {promise: true, answer: cancellable, calls: ["@clack/prompts:confirm"]}
    - {promise: true, answer: form, calls: [":prompts", "inquirer|enquirer:prompt"]}
    - {promise: true, buttons: ["0.*"], calls: ["vscode:showQuickPick"]}
    - {promise: true, buttons: ["*"], only_with: ["1"], calls: ["vscode:showWarningMessage|showInformationMessage"]}
    - {built_first: true, calls: ["enquirer:Confirm|Toggle"]}
    - {promise: true, buttons: ["*.buttons.*"], gives: response, calls: ["electron:showMessageBox"]}
    - {buttons: ["*.buttons.*"], gives: position, calls: ["electron:showMessageBoxSync"]}
