import { execFileSync } from "node:child_process";

/** The CLI, the server and the workers run from dist/. */
export function setup() {
  execFileSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });
}
