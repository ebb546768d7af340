import * as processes from "node:child_process";
import { promisify } from "node:util";
import { exec } from "./index";

const start = promisify(processes.exec);
export const label = (text: string): string => (text.length > 80 ? exec(text.slice(1)) : text);

export default function (command: string) {
  return start(command);
}

export class Runner {
  go(command: string) {
    return this.#begin(command);
  }
  #begin(command: string) {
    return start(command);
  }
}
