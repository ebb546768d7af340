"""What a fixed command does, in a tool whose own name says nothing."""

import pytest

from tests.code.support import UNASKED, python_tool, scan_files, verdicts

CHANGES = [
    "apt-get install -y {}",
    "job-status cancel {}",
    "gcloud compute instances delete {}",
    "gcloud compute instances stop {}",
    "git -C {} stash",
    "git stash drop {}",
    "kubectl rollout restart {}",
    "gh api -X POST {}",
    "curl --request POST {}",
    "launchctl load {}",
    "pkill -f {}",
    "tar -xzf {}",
]
READS = [
    "apt-cache search {}",
    "aws deploy list-applications",
    "curl -X GET {}",
    "gcloud compute instances list",
    "gh label list",
    "git log --grep delete {}",
    "git merge-base {} main",
    "git stash list",
    "ip link show {}",
    "kubectl rollout status {}",
    "pip freeze",
    "unzip -l {}",
]


@pytest.mark.parametrize("command", [*CHANGES, *READS])
def test_a_command_is_judged_by_its_subcommand_and_flags(tmp_path, command):
    listed = ", ".join("path" if word == "{}" else repr(word) for word in command.split())
    source = python_tool(f"subprocess.run([{listed}])", "import subprocess")
    assert verdicts(scan_files(tmp_path, {"tools.py": source})) == {
        "act": UNASKED if command in CHANGES else "read-only"
    }
