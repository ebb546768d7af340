export function startAgent(options: any, wanted: string) {
  // ruleid: control-no-approval-gate
  options.permissionMode = wanted === "plan" ? "plan" : "bypassPermissions";
}

export function startCarefully(options: any, wanted: string) {
  // ok: none
  options.permissionMode = wanted === "fast" ? "bypassPermissions" : "default";
}

export function resolvePermissionMode(stored: any) {
  if (stored.mode) return stored.mode;
  // ruleid: control-no-approval-gate
  return "bypassPermissions";
}
