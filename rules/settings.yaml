# Settings and command-line flags that switch an agent's approvals off. files.toml says which files are of which kind.

# What a switch can grant. A finding reads "<setting> lets <agent> <lets>."
grants:
  everything:
    effect: any
    tier: release-blocker
    lets: use every tool without asking
    because: Shell commands and deletions run with nobody's yes.
  shell:
    effect: shell
    tier: release-blocker
    lets: run any shell command without asking
    because: A shell command can do what cannot be undone.
  command:
    effect: shell
    tier: fix-this-sprint
    lets: run commands that delete, publish or run other code, with any arguments and without asking
    because: The rule is limited to one program, but not to harmless uses of it.
  sandboxed:
    effect: shell
    tier: fix-this-sprint
    lets: run commands and change files in its sandbox without asking
    because: Nobody is asked, but the sandbox still applies.
  edits:
    effect: file-write
    tier: fix-this-sprint
    lets: change any file of the project without asking
    because: Edits go through unseen, but other tools still ask.
  model-decides:
    effect: any
    tier: fix-this-sprint
    lets: act on the approval of a model instead of a person
    because: Actions are screened, but by no person.
  server:
    effect: any
    tier: fix-this-sprint
    confidence: medium
    lets: call every tool of an MCP server without asking
    because: It also covers tools that the server adds later, whatever they do.
  tool:
    effect: any
    tier: fix-this-sprint
    confidence: medium
    lets: call a tool that changes something without asking
    because: The tool's name says that it has an effect.
  unknown-tool:
    effect: any
    tier: backlog
    confidence: low
    lets: call a tool without asking
    because: The tool's name does not say whether it has an effect.
  hooks:
    effect: any
    tier: fix-this-sprint
    confidence: medium
    lets: act without running its hooks
    because: Hooks that ask for or refuse an action no longer run, but permission prompts remain.

# A switch has a `key` (a path, where * is any key, ** any depth and [*] a star) or `flags` (spellings), a
# `fix`, and one of:
#   grant     the flag alone grants this
#   values    what each value grants; "by-name" judges the tool that the enclosing key names
#   list      its entries are `rules` (Tool(pattern)), `tools` (names), `server-tools` (server:tool) or `commands`
# It may also have:
#   varies       another key or flag whose value changes the grant; "none" is no finding, "ignored" is backlog
#   denied_by    neighbouring lists, or flags, that overrule an entry
#   ignored_in   the name of a file in which the agent drops the setting
#   distinctive  no other program has this flag, so it counts even if the program is not known
#   subcommands  it counts only after one of these
# A kind of file with a `clue` is also looked for in code that has this word.
files:
  claude-code:
    agent: Claude Code
    clue: claude
    switches:
      - key: [permissions, defaultMode]
        values: &claude-modes {bypassPermissions: everything, acceptEdits: edits, auto: model-decides}
        ignored_in: settings.json
        fix: Set `permissions.defaultMode` to "default", and allow the few commands that are safe by name.
      - key: [permissions, allow]
        list: rules
        denied_by: [deny, ask]
        fix: Narrow the rule, as in `Bash(npm run test:*)` or `Edit(docs/**)`, or move it to `permissions.ask`.
      - key: [sandbox, autoAllowBashIfSandboxed]
        values: {"true": sandboxed}
        varies: {names: [enabled], values: {"false": ignored}}
        fix: Set `sandbox.autoAllowBashIfSandboxed` to false, so that sandboxed commands ask too.
      - key: [disableAllHooks]
        values: {"true": hooks}
        fix: Remove `disableAllHooks`, and delete only the hooks that you do not want.
  codex:
    agent: Codex
    clue: codex
    switches:
      - key: ["**", approval_policy]
        values: {never: sandboxed}
        varies: {names: [sandbox_mode], values: &codex-sandbox {danger-full-access: everything, read-only: none}}
        fix: Set `approval_policy = "on-request"`, or `sandbox_mode = "read-only"` for unattended runs.
      - key: ["**", default_tools_approval_mode]
        values: {approve: server}
        varies: &enabled {names: [enabled], values: {"false": ignored}}
        fix: Set `default_tools_approval_mode = "prompt"`, and approve read-only tools one by one.
      - key: ["**", tools, "*", approval_mode]
        values: {approve: by-name}
        varies: *enabled
        fix: Set this tool's `approval_mode = "prompt"`.
  mcp-client:
    agent: the MCP client
    clue: mcpservers
    switches:
      - key: ["**", autoApprove]
        list: tools
        varies: &disabled {names: [disabled], values: {"true": ignored}}
        fix: Keep only read-only tools in `autoApprove`.
      - key: ["**", alwaysAllow]
        list: tools
        varies: *disabled
        fix: Keep only read-only tools in `alwaysAllow`.
  vscode:
    agent: VS Code's agent
    confidence: medium  # a workspace file may not be allowed to set all of these
    switches:
      - key: ["**", chat.tools.global.autoApprove]
        values: {"true": everything}
        fix: Remove `chat.tools.global.autoApprove`.
      - key: ["**", chat.tools.autoApprove]
        values: {"true": everything}
        fix: Remove `chat.tools.autoApprove`.
      - key: ["**", chat.tools.terminal.autoApprove]
        list: commands
        fix: Set the entry to false, and approve only whole commands that are safe, such as "npm test".
      - key: ["**", chat.permissions.default]
        values: {autopilot: everything, autoApprove: everything}
        fix: Remove `chat.permissions.default`, so that sessions start with approvals on.
  gemini:
    agent: Gemini CLI
    clue: gemini
    switches:
      - key: [general, defaultApprovalMode]
        values: {auto_edit: edits}
        fix: &gemini-mode Set `general.defaultApprovalMode` to "default".
      - key: [general, defaultApprovalMode]
        values: {yolo: everything}
        ignored_in: settings.json
        fix: *gemini-mode
      - key: [mcpServers, "*", trust]
        values: {"true": server}
        fix: Remove `trust`, and list the server's read-only tools in `tools.allowed`.
      - key: [tools, allowed]
        list: rules
        denied_by: [exclude]
        fix: Narrow the entry, as in `run_shell_command(npm test)`, or remove it.
  cursor:
    agent: Cursor
    switches:
      - key: [mcpAllowlist]
        list: server-tools
        fix: Keep only read-only tools in `mcpAllowlist`, each by its name.
      - key: [terminalAllowlist]
        list: commands
        fix: Keep only whole commands that are safe in `terminalAllowlist`, such as "npm test".
  cursor-cli:
    agent: Cursor
    switches:
      - key: [permissions, allow]
        list: rules
        denied_by: [deny]
        fix: Narrow the rule, as in `Shell(ls)` or `Write(docs/**)`, or remove it.
  opencode:
    agent: OpenCode
    clue: opencode
    confidence: medium
    switches:
      - key: ["**", permission]
        values: {allow: everything}
        fix: Set `permission` to "ask", and allow the few tools and commands that are safe by name.
      - key: ["**", permission, "[*]"]
        values: {allow: everything}
        varies: {names: [bash], values: {ask: none, deny: none, "": none}}
        fix: Set `"*"` to "ask", and allow the few tools and commands that are safe by name.
      - key: ["**", permission, bash]
        values: {allow: shell}
        fix: Set `permission.bash` to "ask", or give it a rule for each command that is safe.
      - key: ["**", permission, bash, "[*]"]
        values: {allow: shell}
        fix: Set `"*"` to "ask", and allow the few commands that are safe by name.
      - key: ["**", permission, edit]
        values: {allow: edits}
        fix: Set `permission.edit` to "ask", or allow only some paths.

programs:
  claude-code:
    agent: Claude Code
    names: [claude, claude-code]
    idle: [mcp, config, plugin, install, update, doctor]  # subcommands that start no agent
    switches:
      - flags: [--dangerously-skip-permissions]
        grant: everything
        distinctive: true
        fix: &claude-unattended >-
          Remove it. For an unattended run, use `--permission-mode dontAsk` and name the few tools that the job needs,
          as in `--allowedTools "Bash(npm test)"`.
      - flags: [--permission-mode]
        values: *claude-modes
        distinctive: true
        fix: *claude-unattended
      - flags: [--allowedTools, --allowed-tools]
        list: rules
        denied_by: [--disallowedTools, --disallowed-tools]
        fix: Narrow the rule, as in `Bash(npm run test:*)` or `Edit(docs/**)`.
  codex:
    agent: Codex
    names: [codex]
    idle: [mcp, login, logout, completion, sandbox]
    overrides: [-c, --config]  # flags that take KEY=VALUE
    switches:
      - flags: [--dangerously-bypass-approvals-and-sandbox]
        grant: everything
        distinctive: true
        fix: &codex-unattended >-
          Remove it. For an unattended run, use `codex exec --sandbox read-only` and have a person review what it proposes.
      - flags: [--yolo]
        grant: everything
        fix: *codex-unattended
      - flags: [--ask-for-approval, -a, approval_policy]
        values: {never: sandboxed}
        varies: &codex-sandbox-flag {names: &sandbox-flags [--sandbox, -s, sandbox_mode], values: *codex-sandbox}
        fix: Use `--ask-for-approval on-request`, or `--sandbox read-only` for an unattended run.
      - flags: [--full-auto]
        grant: sandboxed
        varies: *codex-sandbox-flag
        fix: *codex-unattended
      - flags: *sandbox-flags
        subcommands: [exec, e]  # these never ask
        values: {danger-full-access: everything, workspace-write: sandboxed}
        fix: "`codex exec` never asks. Use `--sandbox read-only` and have a person review what it proposes."
  gemini:
    agent: Gemini CLI
    names: [gemini, gemini-cli]
    idle: [mcp, extensions]
    switches:
      - flags: [--yolo, -y]
        grant: everything
        fix: &gemini-unattended Remove it, and name the few tools that the job needs with `--allowed-tools`.
      - flags: [--approval-mode]
        values: {yolo: everything, auto_edit: edits}
        fix: *gemini-unattended
      - flags: [--allowed-tools]
        list: rules
        fix: Narrow the entry, as in `run_shell_command(npm test)`.
  aider:
    agent: Aider
    names: [aider]
    confidence: medium
    idle: []
    switches:
      - flags: [--yes-always, --yes]
        grant: everything
        fix: Remove it, so that Aider asks before it changes anything.
  kiro:
    agent: Kiro CLI
    names: [kiro-cli, qchat]
    confidence: medium
    idle: [mcp, login]
    switches:
      - flags: [--trust-all-tools]
        grant: everything
        fix: Remove it, and name the few tools that the job needs with `--trust-tools`.
  cursor:
    agent: Cursor
    names: [cursor-agent]
    confidence: medium
    idle: [mcp, login, update]
    switches:
      - flags: [--force, -f, --yolo]
        grant: everything
        fix: Remove it, and allow the few commands that the job needs in `.cursor/cli.json`.
  copilot:
    agent: Copilot CLI
    names: [copilot]
    confidence: medium
    switches:
      - flags: [--allow-all-tools, --allow-all, --yolo]
        grant: everything
        fix: Remove it, and name the few tools that the job needs with `--allow-tool`.
  opencode:
    agent: OpenCode
    names: [opencode, opencode-ai]
    confidence: medium
    idle: [mcp, auth, upgrade, models]
    switches:
      - flags: [--auto, --dangerously-skip-permissions, --yolo]
        grant: everything
        fix: Remove it, and allow the few commands that the job needs under `permission` in `opencode.json`.
  qwen:
    agent: Qwen Code
    names: [qwen, qwen-code]
    confidence: medium
    idle: [mcp, extensions]
    switches:
      - flags: [--yolo, -y]
        grant: everything
        fix: *gemini-unattended
      - flags: [--approval-mode]
        values: {yolo: everything, auto-edit: edits}
        fix: *gemini-unattended
  kimi:
    agent: Kimi Code
    names: [kimi]
    confidence: medium
    idle: [mcp, login]
    switches:
      - flags: [--yolo, -y, --auto, --auto-approve]
        grant: everything
        fix: Remove it, so that Kimi Code asks before it changes anything.
  droid:
    agent: Factory Droid
    names: [droid]
    confidence: medium
    idle: [mcp]
    switches:
      - flags: [--skip-permissions-unsafe]
        grant: everything
        distinctive: true
        fix: &droid-unattended Remove it. Without it `droid exec` only reads, and a person can review what it proposes.
      - flags: [--auto]
        values: {high: everything, medium: command, low: edits}
        fix: *droid-unattended

launchers:
  # Programs that run the rest of their arguments as a command.
  of_words: [
    sudo, doas, env, exec, command, time, timeout, nice, nohup, setsid, stdbuf, xargs, unbuffer, caffeinate, gosu, tini,
    npx, bunx, pnpx, npm, pnpm, yarn, bun, node, uv, uvx, poetry, mise, nix, dotenv, cross-env, op, doppler, docker,
    podman, docker-compose, devcontainer, kubectl, firejail, bwrap, sandbox-exec, script, su, runuser, cmd, wsl,
    sh, bash, zsh, dash,
  ]
  # Programs that also run a quoted argument as a command line, with no `-c` before it.
  of_lines: [eval, alias, ssh, tmux, screen, watch, concurrently, parallel]
  # After one of these, an agent's name is only text or a package to install.
  stop_at: [echo, printf, log, warn, die, grep, rg, pgrep, pkill, which, install, uninstall, add, i, update, build, pull]

workflows:
  script_keys: [run, script, before_script, after_script, bash, command, entrypoint, cmd, cmds]
  variable_keys: [env, variables, environment]
  # Inputs whose value continues a command line. `action` limits one to the steps that use it.
  inputs:
    - {name: claude_args, command: claude}
    - {name: codex-args, command: codex exec}
    - {name: allowed_tools, action: anthropics/claude-code, command: claude --allowedTools, one_word: true}
    - {name: sandbox, action: openai/codex-action, command: codex exec --sandbox, one_word: true}

allow_lists:
  # `Bash(git)` allows that one command; for the other shell tools it allows any command that starts so.
  exact_shell_tools: [Bash, PowerShell]
  prefix_shell_tools: [Shell, shell, run_shell_command, ShellTool]
  edit_tools: [Edit, Write, MultiEdit, NotebookEdit, write_file, replace, WriteFileTool, EditTool]
  # Allowing one of these with any arguments allows every command.
  interpreters: [
    sh, bash, zsh, sh -c, bash -c, zsh -c, pwsh, powershell, eval, exec, env, sudo, xargs, python, python3, python -c,
    python3 -c, node, node -e, perl, ruby,
  ]
  # A rule is broad if it allows one of these with any arguments: `git *` does, and `git diff *` does not.
  risky_commands: [
    rm -rf, rm -r, rm -f, dd, curl, wget, ssh, scp, rsync, npx, bunx, uvx, uv run, npm exec, npm publish, pnpm publish,
    yarn publish, cargo publish, twine upload, git push --force, git push -f, git reset --hard, git clean, gh api,
    gh pr merge, gh repo delete, gh release create, docker run, docker exec, docker push, kubectl apply, kubectl delete,
    kubectl exec, helm upgrade, terraform apply, terraform destroy, aws, gcloud, az, psql, mysql,
  ]
  # The first of these words in a tool's name says what it does.
  read_verbs: [
    get, list, read, search, find, fetch, query, describe, show, view, lookup, resolve, check, count, status, diff, log,
    info, inspect, tree, snapshot, screenshot, think, thinking, sequentialthinking, explain, preview, validate, docs,
  ]
  write_verbs: [
    create, update, edit, add, set, put, patch, post, insert, upsert, move, rename, upload, commit, close, cancel, fork,
    click, type, fill, submit, save, start, stop, restart, reply, assign, approve, archive, modify,
  ]
  # A permission rule that names a single tool is narrow, unless the tool does one of these.
  grave_verbs: [
    delete, remove, drop, destroy, purge, truncate, kill, terminate, execute, exec, run, eval, shell, bash, write, send,
    deploy, publish, push, merge, apply, pay, charge, refund, transfer,
  ]
