// A file with no imports or exports is a script, and what it declares is global. Nothing says which scripts share a page.
import { memoised } from "../../memoise.js";
import { captures, fileScan } from "../../resolve/scans.js";
import { words } from "../../syntax/nodes.js";
import type { FileSet } from "../../workspace/file-set.js";

/** A script may add to these, but they stay the platform's. Nearly every file has one, so they are not sought. */
const PLATFORM =
  words(`$ _ Array Boolean Buffer Date Document Element Error Event Function HTMLElement JSON JSX Map Math NodeJS
  Number Object Promise React Record Reflect RegExp Set String Symbol URL Window console cy describe document expect it jQuery
  jest localStorage location navigator process test vi window`);

const IS_MODULE = /^(?:import|export)\b(?! as namespace)|\bmodule\.exports\b|\brequire\(|^<script\b.{0,40}\bsetup\b/m;
const DECLARED =
  /^(?:(?:declare )?(?:abstract )?(?:var|let|const|class|function|interface|type|namespace|module|enum) +([\w$]+)|([\w$]+) = )/gm;
const PUBLISHED = /\b(?:window|global(?:This)?|root)\.([\w$]+) *(?:\|\||\?\?)?=(?!=)|^export as namespace ([\w$]+)/gm;

const globalsOf = fileScan(
  (text) => new Set([...(IS_MODULE.test(text) ? [] : captures(text, DECLARED)), ...captures(text, PUBLISHED)]),
);

/** Whether some file of the repository makes a name global. */
export const globalFinder = (files: FileSet): ((name: string) => boolean) =>
  memoised(
    (name) =>
      !PLATFORM.has(name) &&
      files.filesWithIdentifier(name).some(({ path, kind }) => kind !== "docs" && globalsOf(files, path).has(name)),
  );
