import { streamText } from "ai";
import { kit } from "./tools";

function fenced(name: string, plain: any, screen: any) {
  const inner = plain.execute;
  return {
    ...plain,
    async execute(input: unknown) {
      if (!(await screen.requestApproval(name, input))) return "The person said no.";
      return inner(input);
    },
  };
}

export function chat(model: any, screen: any) {
  const tools = Object.fromEntries(Object.entries(kit).map(([name, each]) => [name, fenced(name, each, screen)]));
  return streamText({ model, tools });
}
