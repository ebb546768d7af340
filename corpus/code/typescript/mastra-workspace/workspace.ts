import { Agent } from "@mastra/core/agent";
import { LocalFilesystem, LocalSandbox, WORKSPACE_TOOLS, Workspace } from "@mastra/core/workspace";

const filesystem = new LocalFilesystem({ basePath: "." });
const sandbox = new LocalSandbox({});

// ruleid: comm-no-intent-handshake
export const plain = new Workspace({ filesystem, sandbox });

// ok: guarded
export const asking = new Workspace({ filesystem, sandbox, tools: { requireApproval: true } });

// ok: guarded
export const byName = new Workspace({ sandbox, tools: { [WORKSPACE_TOOLS.SANDBOX.EXECUTE_COMMAND]: { requireApproval: true } } });

// ruleid: control-no-approval-gate
export const exempt = new Workspace({
  filesystem,
  tools: {
    requireApproval: true,
    [WORKSPACE_TOOLS.FILESYSTEM.READ_FILE]: { requireApproval: false },
    [WORKSPACE_TOOLS.FILESYSTEM.DELETE]: { requireApproval: false },
  },
});

// ok: none
export const readOnly = new Workspace({ filesystem: new LocalFilesystem({ basePath: ".", readOnly: true }) });

// ok: guarded
const byRun = new Workspace({ sandbox });
const agent = new Agent({ name: "builder", workspace: byRun });
export const chat = (prompt) => agent.stream(prompt, { requireToolApproval: true });
