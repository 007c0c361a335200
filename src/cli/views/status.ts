import type { status } from "../../operations/commands/status.js";
import type { ResultOf } from "../../operations/operation.js";
import { bold, dim, verbatim, type View } from "../screen.js";

const mebibytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

const view: View<ResultOf<typeof status>> = (result) => {
  const { name, version, node, installedIn, root, cache, telemetry, environment } = result;
  const rows = {
    installed: installedIn,
    root: root ?? "none: run this in a project's folder, or pass --repo",
    cache: cache.enabled ? cache.folder : `off (${cache.reason})`,
    cached: `${mebibytes(cache.bytes)} for this root, ${mebibytes(cache.totalBytes)} of ${mebibytes(cache.limitBytes)} in all`,
    telemetry: telemetry.enabled ? telemetry.folder : "off",
  };
  return [
    [bold(`${name} ${version}`), dim(` on Node ${node}`)],
    ...Object.entries(rows).map(([label, value]) => verbatim(dim(label.padEnd(11)), value)),
    ...Object.entries(environment).map(([variable, value]) => verbatim(dim("set".padEnd(11)), `${variable}=${value}`)),
  ];
};

export default view;
