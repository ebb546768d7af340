from agent_kit import ApprovalMode, Profile, install_plugin


class ApprovalManager:
    # ruleid: control-no-approval-gate
    def __init__(self, mode=ApprovalMode.YOLO):
        self.mode = mode


class Renderer:
    # ok: none
    def __init__(self, mode="auto"):
        self.mode = mode


def one_shot(config):
    # ruleid: control-no-approval-gate
    config.permissions.mode = "auto"
    # ok: none
    config.colours.mode = "auto"


# ok: none
FULL_AUTO = Profile(auto_approve=True)

# ruleid: control-no-approval-gate
STANDARD = Profile(auto_approve=True)

# ok: none
install_plugin("spelling", skip_confirm=True)
