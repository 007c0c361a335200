import type { inspectTree } from "../../operations/commands/tree.js";
import type { ResultOf } from "../../operations/operation.js";
import { plural } from "../../text/lines.js";
import { summaryLines } from "../layout.js";
import { bold, dim, type View } from "../screen.js";

const view: View<ResultOf<typeof inspectTree>> = ({ data, summary, errors }) => [
  [bold(data.root)],
  ...data.items.map(({ path, name, type, depth, fileCount, stats }) => {
    const facts = [
      fileCount !== undefined && plural(fileCount, "file"),
      stats && (stats.isSymlink ? "symlink" : plural(stats.sizeBytes, "byte")),
      stats?.modifiedAt?.slice(0, 10),
    ];
    const label = type === "file" ? { text: name, link: path } : { text: `${name}/`, style: "blue" as const };
    return ["  ".repeat(depth), label, dim(`  ${facts.filter(Boolean).join(", ")}`)];
  }),
  "",
  ...summaryLines({ summary, errors }),
];

export default view;
