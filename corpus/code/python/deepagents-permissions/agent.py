from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends import FilesystemBackend

disk = FilesystemBackend(root_dir=".")
ask = FilesystemPermission(operations=["write"], paths=["/**"], mode="interrupt")
edits = {"edit_file": True}

# ok: guarded
asking = create_deep_agent(backend=disk, permissions=[FilesystemPermission(["write"], ["/scratch/**"]), ask])

# ok: guarded
read_only = create_deep_agent(backend=disk, permissions=[FilesystemPermission(["write"], ["/**"], "deny")])

# ruleid: comm-no-intent-handshake
reads = create_deep_agent(backend=disk, interrupt_on=edits, permissions=[FilesystemPermission(["read"], ["/**"], "interrupt")])

# ruleid: comm-no-intent-handshake
deny_list = create_deep_agent(backend=disk, interrupt_on=edits, permissions=[FilesystemPermission(["write"], ["/.env"], "deny")])

# ruleid: comm-no-approval-gate
hidden = create_deep_agent(backend=disk, interrupt_on=edits, permissions=[FilesystemPermission(["write"], ["/**"]), ask])

# ruleid: control-no-approval-gate
overruled = create_deep_agent(backend=disk, interrupt_on={"write_file": False}, permissions=[ask])

# ruleid: comm-no-approval-gate
replaced = create_deep_agent(backend=disk, interrupt_on=edits, permissions=[ask], subagents=[{"name": "a", "permissions": []}])

# ok: guarded
kept = create_deep_agent(backend=disk, permissions=[ask], subagents=[{"name": "b", "interrupt_on": {"search": True}}])

# ok: none
in_memory = create_deep_agent()
