export const validated = ({ logic }: any) => (args: any) => logic(args);
