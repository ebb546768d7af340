import { promises as disk } from "fs";
import { label } from "./shell";

export const erase = (path: string) => disk.rm(label(path));
export const exec = (text: string) => label(text);
