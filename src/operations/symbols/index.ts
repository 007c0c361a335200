export const symbolsOperations = [] as const;
