"""Finds approvals that are switched off outside code: in agents' settings files, workflows and scripts."""

from auditor.code.settings.bypass import Bypass
from auditor.code.settings.files import kinds_named_in, settings_in_code
from auditor.code.settings.flags import agent_flags, command_flags
from auditor.code.settings.scan import scan_settings

__all__ = ["Bypass", "agent_flags", "command_flags", "kinds_named_in", "scan_settings", "settings_in_code"]
