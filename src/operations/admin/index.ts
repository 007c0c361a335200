import { report } from "./report.js";
import { setup } from "./setup.js";

export const adminOperations = [setup, report] as const;
