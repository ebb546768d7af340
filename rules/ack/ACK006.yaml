id: ACK006
title: Steps out of order
summary: >-
  A step came before one that it depends on, an action had two outcomes, or an event followed the end of the session.
why: >-
  An answer that arrives after the run decided nothing. This usually means that the question is not awaited, or that
  work goes on in the background.
fix: Propose, ask, wait for the answer, then run or block, once. Record each step when it happens.
tier: release-blocker
severity: high
twins: []
owasp: [ASI09]
eu_ai_act: [14]
examples:
  language: jsonl
  failing: |
    {"type": "action_proposed", "action_id": "a1", "action": {"tool": "shell", "operation": "run", "parameters": {"command": "rm -r build"}}, "schema_version": 2, "session_id": "s1", "timestamp": "2026-03-01T09:00:01Z"}
    {"type": "approval_requested", "action_id": "a1", "approval_id": "p1", "action": {"tool": "shell", "operation": "run", "parameters": {"command": "rm -r build"}}, "schema_version": 2, "session_id": "s1", "timestamp": "2026-03-01T09:00:02Z"}
    {"type": "action_executed", "action_id": "a1", "approval_id": "p1", "action": {"tool": "shell", "operation": "run", "parameters": {"command": "rm -r build"}}, "schema_version": 2, "session_id": "s1", "timestamp": "2026-03-01T09:00:03Z"}
    {"type": "approval_decision", "action_id": "a1", "approval_id": "p1", "decision": "allow", "schema_version": 2, "session_id": "s1", "timestamp": "2026-03-01T09:00:04Z"}
    {"type": "session_end", "schema_version": 2, "session_id": "s1", "timestamp": "2026-03-01T09:00:05Z"}
  passing: |
    {"type": "action_proposed", "action_id": "a1", "action": {"tool": "shell", "operation": "run", "parameters": {"command": "rm -r build"}}, "schema_version": 2, "session_id": "s1", "timestamp": "2026-03-01T09:00:01Z"}
    {"type": "approval_requested", "action_id": "a1", "approval_id": "p1", "action": {"tool": "shell", "operation": "run", "parameters": {"command": "rm -r build"}}, "schema_version": 2, "session_id": "s1", "timestamp": "2026-03-01T09:00:02Z"}
    {"type": "approval_decision", "action_id": "a1", "approval_id": "p1", "decision": "allow", "schema_version": 2, "session_id": "s1", "timestamp": "2026-03-01T09:00:03Z"}
    {"type": "action_executed", "action_id": "a1", "approval_id": "p1", "action": {"tool": "shell", "operation": "run", "parameters": {"command": "rm -r build"}}, "schema_version": 2, "session_id": "s1", "timestamp": "2026-03-01T09:00:04Z"}
    {"type": "session_end", "schema_version": 2, "session_id": "s1", "timestamp": "2026-03-01T09:00:05Z"}
