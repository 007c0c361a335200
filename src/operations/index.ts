import { adminOperations } from "./admin/index.js";
import { browseOperations } from "./browse/index.js";
import { endpointsOperations } from "./endpoints/index.js";
import type { Operation } from "./operation.js";
import { overviewOperations } from "./overview/index.js";
import { searchOperations } from "./search/index.js";
import { semanticOperations } from "./semantic/index.js";
import { symbolsOperations } from "./symbols/index.js";
import { traceOperations } from "./trace/index.js";

const DECLARATIONS = [
  ...searchOperations,
  ...overviewOperations,
  ...symbolsOperations,
  ...browseOperations,
  ...traceOperations,
  ...endpointsOperations,
  ...semanticOperations,
  ...adminOperations,
] as const;

/** One of the operations, with its own parameter and result types. */
export type DeclaredOperation = (typeof DECLARATIONS)[number];

export const OPERATIONS = DECLARATIONS as readonly unknown[] as readonly Operation[];
