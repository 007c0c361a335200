import { listEndpoints } from "./list-endpoints.js";

export const endpointsOperations = [listEndpoints] as const;
