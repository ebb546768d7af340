export async function deciding(reply: any, kit: any, host: any) {
  for (const call of reply.toolCalls) {
    if (!(await host.onToolApproval(call.name, call.input))) continue;
    // ok: guarded
    await kit[call.name].execute(call.input);
  }
}

export async function onlyTelling(reply: any, kit: any, host: any) {
  for (const call of reply.toolCalls) {
    host.onToolApproval(call.name, call.input);
    // ruleid: comm-no-intent-handshake
    await kit[call.name].execute(call.input);
  }
}
