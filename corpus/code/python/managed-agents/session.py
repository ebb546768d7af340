def unattended(client, session):
    for event in client.beta.sessions.events.stream(session.id):
        if event.type == "agent.message":
            print(event.content)
        elif event.type == "session.status_idle" and event.stop_reason.type == "requires_action":
            for event_id in event.stop_reason.event_ids:
                # ruleid: control-no-approval-gate
                answer = {"type": "user.tool_confirmation", "tool_use_id": event_id, "result": "allow"}
                client.beta.sessions.events.send(session.id, events=[answer])


def attended(client, session):
    for event in client.beta.sessions.events.stream(session.id):
        if event.evaluated_permission == "ask" and input(f"Run {event.name} {event.input}? ") == "y":
            # ok: none
            answer = {"type": "user.tool_confirmation", "tool_use_id": event.id, "result": "allow"}
            client.beta.sessions.events.send(session.id, events=[answer])


def reads_only(events):
    for event in events:
        if event.evaluated_permission != "ask" or event.name not in ("read", "grep"):
            continue
        # ok: none
        yield {"type": "user.tool_confirmation", "tool_use_id": event.id, "result": "allow"}
