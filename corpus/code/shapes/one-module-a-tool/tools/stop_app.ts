import { validated } from "../validated";

// ruleid: comm-no-intent-handshake
async function stopApp(args: any) {
  process.kill(args.pid);
}

export const schema = {};
export const handler = validated({ schema, logic: stopApp });
