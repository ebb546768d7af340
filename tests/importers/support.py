import json

from auditor.sources.importers import import_messages
from auditor.traces.checker import check_events
from auditor.traces.policy import Policy
from tests.traces.support import CORPUS

LOGS = sorted(path.stem for path in CORPUS.glob("logs/*.jsonl"))


def log_path(name):
    return CORPUS / "logs" / f"{name}.jsonl"


def log_rows(name):
    return [json.loads(line) for line in log_path(name).read_text().splitlines()]


def check_rows(rows, **policy):
    return check_events(import_messages(rows), Policy(**policy), actions=True)


def verdicts(result):
    """Each finding as its rule and the step that it is about."""
    return [(item.finding.rule_id, item.action_id and item.action_id.split("_")[-1]) for item in result.findings]
