"""The source of a small agent whose repository the gate's tests work on."""


def tool(name, body, *, gate=""):
    check = f'    if not {gate}(f"{name} {{target}}?"):\n        return "Declined."\n' if gate else ""
    return f'\n\n@function_tool\ndef {name}(target: str) -> str:\n{check}    {body}\n    return "Done."\n'


def module(*tools):
    imports = "import shutil\nimport subprocess\n\nimport requests\nfrom agents import function_tool\n"
    return f"{imports}\nfrom app.approval import confirm\n{''.join(tools)}"


SHELL = "subprocess.run(target, shell=True)"
DELETE = "shutil.rmtree(target)"
UNLIST = 'requests.delete(f"https://shop.example/items/{target}")'

ASKS = 'def confirm(question: str) -> bool:\n    return input(f"{question} [y/N] ") == "y"\n'
ASKS_NOBODY = "def confirm(question: str) -> bool:\n    print(question)\n    return True\n"

OLD = module(tool("run_command", SHELL))
APP = {
    "README.md": "An agent.\n",
    "app/__init__.py": "",
    "app/approval.py": ASKS,
    "app/legacy.py": OLD,
    "app/shop.py": module(tool("unlist_item", UNLIST, gate="confirm")),
}
NEW = {"app/files.py": module(tool("wipe_folder", DELETE))}
