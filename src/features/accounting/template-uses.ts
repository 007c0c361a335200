// A server's template is not imported. Code names it in a string, by the end of its path and often with no extension.
import { readSource } from "../../resolve/scans.js";
import { escapeRegExp } from "../../text/regexp.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf, folderOf, joinPath } from "../../workspace/paths.js";
import { describerOf, isProse, type OpenMatch } from "./accounting.js";
import { isInCommentLine, surroundingsAt } from "./appearance.js";
import { isData } from "./runtimes.js";

const TEMPLATE = /\.(?:erb|haml|slim|jbuilder|blade\.php|html|jsp|ftlh?|ejs|pug|hbs|mustache|cshtml)$/;
/** Without one of these before it, a name with no folder is any word. */
const RENDERS = /\b(?:render\w*|partial|view|include|extends)\W{1,5}$/i;

/** The lines that may render the template at `home`, as `render "comments/comment"` does `comments/_comment.html.erb`. */
export function templateUses(files: FileSet, home: string): OpenMatch[] {
  if (!TEMPLATE.test(home)) return [];
  const stem = fileNameOf(home).replace(/^_|\..*/g, "");
  const target = `/${joinPath(folderOf(home), stem)}`;
  // Blade writes dots for slashes.
  const separator = home.endsWith(".blade.php") ? "[./]" : "/";
  const names = [fileNameOf(home), stem].map(escapeRegExp).join("|");
  const quoted = new RegExp(String.raw`(?<=["'])((?:\.\.?/)*(?:[\w-]+${separator})*)(?:${names})(?=["']| ::)`, "g");
  return files.filesWithIdentifier(stem).flatMap(({ path }) => {
    if (isProse(path) || isData(path)) return [];
    const text = readSource(files, path);
    const namesTarget = ({ 0: written, 1: folders = "", index }: RegExpExecArray): boolean => {
      const match = surroundingsAt(text, index, written);
      if (isInCommentLine(match)) return false;
      if (folders.startsWith(".")) return joinPath(folderOf(path), written) === home;
      if (folders !== "") return target.endsWith(`/${folders.replaceAll(".", "/")}${stem}`);
      return RENDERS.test(match.before) && isNear(path, home);
    };
    const describe = describerOf(path, text);
    return [...text.matchAll(quoted)].filter(namesTarget).map(({ index }) => describe(index));
  });
}

/** A name alone is looked up at the root of the templates, or in the folder that is named after the caller's controller. */
function isNear(path: string, home: string): boolean {
  const folder = fileNameOf(folderOf(home));
  return /^(?:views|templates)$/i.test(folder) || path.includes(folder);
}
