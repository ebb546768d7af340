export class Asker {
  constructor(private server: any) {}

  async requestConfirmation(message: string) {
    if (!this.server.getClientCapabilities()?.elicitation) return true;
    const result = await this.server.elicitInput({ message, requestedSchema: { type: "object", properties: {} } });
    return result.action === "accept";
  }
}
