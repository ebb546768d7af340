"""The second half of `--format github`: the summary on the page of a workflow run."""

import os
from pathlib import Path

from auditor.errors import InputError
from auditor.reports.github import job_summary
from auditor.reports.report import Report

VARIABLE = "GITHUB_STEP_SUMMARY"


def append_job_summary(report: Report) -> None:
    """Outside GitHub Actions there is no summary file, and nothing is written."""
    if not (name := os.environ.get(VARIABLE)):
        return
    try:
        with Path(name).open("ab") as file:
            used = os.fstat(file.fileno()).st_size
            file.write((b"\n" if used else b"") + job_summary(report, used).encode())
    except OSError as error:
        remedy = f"Point {VARIABLE} at a file that you can write to, or unset it."
        raise InputError(f"cannot write the job summary: {error.strerror}", path=name, remedy=remedy) from error
