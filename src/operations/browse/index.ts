export const browseOperations = [] as const;
