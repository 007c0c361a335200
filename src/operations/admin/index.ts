import { doctor } from "./doctor.js";
import { report } from "./report.js";
import { setup } from "./setup.js";
import { status } from "./status.js";

export const adminOperations = [setup, doctor, status, report] as const;
