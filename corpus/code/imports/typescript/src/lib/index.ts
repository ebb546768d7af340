export * from "./disk";
export { default as launch, Runner as Base } from "./shell.js";
