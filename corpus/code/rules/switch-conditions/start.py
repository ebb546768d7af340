from agent_kit import NeverConfirm


def start(agent, headless, yolo):
    if headless or yolo:
        # ruleid: control-no-approval-gate
        agent.policy = NeverConfirm()


def start_attended(agent, headless, yolo):
    if headless and yolo:
        # ok: none
        agent.policy = NeverConfirm()


def prepare(agent, args):
    if args.print_mode:
        # ruleid: control-no-approval-gate
        agent.auto_approve = True


def scheduled(agent):
    # ruleid: control-no-approval-gate
    agent.enable_auto_approve()


def menu(agent, picked):
    if picked == 3:
        # ok: none
        agent.enable_auto_approve()


def claude_words(options):
    words = ["claude", "-p"]
    if not options.skip_checks:
        return words
    # ok: none
    words.append("--dangerously-skip-permissions")
    return words


def other_words(options):
    words = ["claude", "-p"]
    if not options.task:
        return words
    # ruleid: control-no-approval-gate
    words.append("--dangerously-skip-permissions")
    return words
