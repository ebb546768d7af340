export const directoryTool = (definition) => definition;
