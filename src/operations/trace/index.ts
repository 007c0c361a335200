import { traceCallers } from "./trace-callers.js";
import { traceFlow } from "./trace-flow.js";

export const traceOperations = [traceCallers, traceFlow] as const;
