export const adminOperations = [] as const;
