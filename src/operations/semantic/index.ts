export const semanticOperations = [] as const;
