// An ESLint rule that keeps the folders of `src/` free of circles. ARCHITECTURE.md says what each one is for.
import { dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));

const FEATURES = `accounting definitions outline grep tree handles compiler routes read calls symbols tags
  dependencies impact map unused query locate explore router setup`;

/** Lowest first. A folder imports only from those before it. `features` stands for the files directly in it. */
const ORDER = [
  ..."text git workspace syntax model resolve languages index query rank telemetry features".split(" "),
  ...FEATURES.split(/\s+/).map((name) => `features/${name}`),
  ..."operations mcp cli".split(" "),
];

/** It is undefined for the small helpers at the top of `src/`, and for what lies outside it. */
function folderOf(file) {
  const [top, ...below] = relative(SOURCE, dirname(file)).split(sep);
  if (top === "" || top === "..") return undefined;
  return top === "features" && below.length > 0 ? `features/${below[0]}` : top;
}

export const layers = {
  create(context) {
    const own = folderOf(context.filename);
    function check({ source }) {
      const specifier = source?.value;
      const other = specifier?.startsWith(".") ? folderOf(resolve(dirname(context.filename), specifier)) : undefined;
      const unlisted = [own, other].find((folder) => folder && !ORDER.includes(folder));
      if (unlisted) context.report({ node: source, message: `Give ${unlisted}/ a place in scripts/layers.js.` });
      else if (own && other && ORDER.indexOf(other) > ORDER.indexOf(own))
        context.report({ node: source, message: `${own}/ may not import ${other}/: see scripts/layers.js.` });
    }
    return { "ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration": check };
  },
};
