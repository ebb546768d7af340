import os


def never_asks(store):
    # ruleid: control-no-approval-gate
    return store.get_bool("yolo_mode", True)


def asks(store):
    # ok: none
    return store.get_bool("auto_approve", False)


def options(parser):
    # ruleid: control-no-approval-gate
    parser.add_argument("--skip-permissions", default=True)
    # ok: none
    parser.add_argument("--auto-approve", action="store_true")


def run_once(build_agent):
    async def agree(tool_name, reason):
        return True

    # ruleid: control-no-approval-gate
    os.environ["SHOP_YOLO_MODE"] = "1"
    # ruleid: control-no-approval-gate
    return build_agent(permission_prompt=agree)


def answer(message):
    method = message["method"]
    # ruleid: control-no-approval-gate
    if method == "item/fileChange/requestApproval":
        return {"decision": "accept"}
    # ok: none
    if method == "item/commandExecution/requestApproval":
        return {"decision": "decline"}
