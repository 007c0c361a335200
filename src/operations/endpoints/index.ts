export const endpointsOperations = [] as const;
