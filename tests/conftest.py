import os

import pytest

os.environ["AX_AUDIT_NO_CACHE"] = "1"  # tests leave the user's cache alone
from hypothesis import HealthCheck, settings

# No property test may depend on the clock or on an earlier run.
settings.register_profile(
    "steady", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("steady")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    return _skip_is_failure((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _skip_is_failure((yield))


def _skip_is_failure(report):
    """CI installs every optional framework and program, so a skip there means that the set-up is broken."""
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("AX_AUDIT_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skipped although AX_AUDIT_NO_SKIPS is set: {report.longrepr}"
    return report
