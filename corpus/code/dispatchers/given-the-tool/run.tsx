// ruleid: comm-no-intent-handshake
export const executeTool = (tool, args) => tool.execute(args);

// ruleid: comm-no-intent-handshake
export const runAction = (action) => action.execute();

export function Panel({ action }) {
  // ruleid: control-no-approval-gate
  return <Runner action={action} autoExecute />;
}
