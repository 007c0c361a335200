import { homedir } from "node:os";
import { join, resolve } from "node:path";

export const isTelemetryOn = (): boolean => !/^(?:off|0|false|no)$/i.test(process.env.MENTU_NAV_TELEMETRY ?? "");

const dataFolder = (): string => resolve(process.env.MENTU_NAV_HOME || homedir(), ".mentu", "pd1");

/** Holds one `YYYY-MM.jsonl` a month. */
export const telemetryFolder = (): string => join(dataFolder(), "telemetry");

export const defaultMeterFile = (): string => join(dataFolder(), "meter.json");
