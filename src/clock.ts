/** As `performance.now()`, whose first use loads ten of Node's modules. */
export const nowMs = (): number => process.uptime() * 1_000;
