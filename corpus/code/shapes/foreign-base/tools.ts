import { BaseLedgerTool } from "ledger-kit";

// ruleid: comm-no-intent-handshake
export class SendTool extends BaseLedgerTool {
  name = "send_note";
  async callBuilder(builder, input) {
    await builder.submitMessage(input.topic, input.text);
  }
}
