id: control-no-approval-gate
title: Approvals switched off
summary: Approvals are turned off or always granted, in code, in an agent's settings file or in a workflow.
why: >-
  One flag such as `bypassPermissions`, `autoExecute` or `auto_approve` removes the question for every tool at once,
  including tools that are added later. Such flags are often set to get a demo working and then shipped.
fix: >-
  Remove the switch, or narrow it to the tools that only read. If the agent must run unattended, confine it to a
  sandbox that holds nothing of value, and record that decision in a suppression comment.
tier: fix-this-sprint
severity: high
twins: [ACK001]
owasp: [ASI02, ASI03, ASI09]
eu_ai_act: [14]
examples:
  language: typescript
  failing: |
    import { query } from "@anthropic-ai/claude-agent-sdk";

    export async function fixTicket(ticket: string) {
      const options = { permissionMode: "bypassPermissions", allowDangerouslySkipPermissions: true } as const;
      for await (const message of query({ prompt: ticket, options })) console.log(message);
    }
  passing: |
    import { createInterface } from "node:readline/promises";
    import { query, type CanUseTool } from "@anthropic-ai/claude-agent-sdk";

    const terminal = createInterface({ input: process.stdin, output: process.stdout });

    const canUseTool: CanUseTool = async (name, input) => {
      const answer = await terminal.question(`Run ${name} with ${JSON.stringify(input)}? [y/N] `);
      if (answer !== "y") return { behavior: "deny", message: "The user said no." };
      return { behavior: "allow", updatedInput: input };
    };

    export async function fixTicket(ticket: string) {
      const options = { permissionMode: "default", canUseTool } as const;
      for await (const message of query({ prompt: ticket, options })) console.log(message);
    }
