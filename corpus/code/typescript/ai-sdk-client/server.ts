export function unattended(content) {
  const answers = [];
  for (const part of content) {
    // ruleid: control-no-approval-gate
    if (part.type === "tool-approval-request") answers.push({ type: "tool-approval-response", approvalId: part.approvalId, approved: true });
  }
  return answers;
}

export function decided(content, decisions) {
  const answers = [];
  for (const { type, approvalId } of content) {
    // ok: none
    if (type === "tool-approval-request") answers.push({ type: "tool-approval-response", approvalId, approved: decisions[approvalId] });
  }
  return answers;
}
