import { confirm } from "@inquirer/prompts";
import { StructuredTool } from "@langchain/core/tools";

export abstract class CarefulTool extends StructuredTool {
  protected risky = true;
  protected abstract act(input): Promise<unknown>;

  async _call(input) {
    if (this.risky && !(await confirm({ message: `${this.name} ${JSON.stringify(input)}?` }))) return "declined";
    return this.act(input);
  }
}
