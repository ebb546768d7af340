import { useChat } from "@ai-sdk/react";
import { useEffect } from "react";

export function Buttons({ part }) {
  const { addToolApprovalResponse } = useChat();
  // ok: none
  const approve = () => addToolApprovalResponse({ id: part.approval.id, approved: true });
  return <button onClick={approve}>Run {part.toolName}</button>;
}

export function Silent({ part }) {
  const { addToolApprovalResponse } = useChat();
  useEffect(() => {
    // ruleid: control-no-approval-gate
    addToolApprovalResponse({ id: part.approval.id, approved: true });
  }, [part]);
  return null;
}
