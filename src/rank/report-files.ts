// What a report's whole text says of each file.
import { ownNameOf } from "../index/file-names.js";
import type { Snapshot } from "../index/snapshot.js";
import { fileNameOf, folderOf } from "../workspace/paths.js";
import { bestPositions } from "./best.js";
import type { Evidence } from "./evidence.js";
import type { FileColumn } from "./file-scores.js";
import { longest, suffixMatches } from "./path-suffixes.js";
import type { ReportSearch } from "./report-search.js";

const TESTS_FOLLOWED = 5;
const TEST_AFFIX = /^tests?_?|[._-]?(?:tests?|spec)$/gi;

function givenPaths(snapshot: Snapshot, paths: readonly string[]): Float32Array {
  const values = new Float32Array(snapshot.files.length);
  for (const path of paths) {
    const matches = suffixMatches(snapshot, path.replaceAll("\\", "/"));
    const best = longest(matches.filter(({ hasSameExtension }) => hasSameExtension));
    for (const { slot } of best) values[slot] = Math.max(values[slot]!, 1 / best.length);
  }
  return values;
}

/** A test speaks as a report does, of behaviour and not of its cause, and is named after the file that it tests. */
function testedFiles(snapshot: Snapshot, title: Evidence, text: Evidence): Float32Array {
  const { files } = snapshot;
  const tests = text.slots.filter((slot) => files[slot]!.kind === "test");
  const fits = new Float32Array(tests.length);
  for (const measure of [title.files.file, text.files.file, text.bestPassages]) {
    const best = tests.reduce((most, slot) => Math.max(most, measure[slot]!), 0) || 1;
    tests.forEach((slot, at) => (fits[at]! += measure[slot]! / best));
  }
  const values = new Float32Array(files.length);
  bestPositions(fits, TESTS_FOLLOWED).forEach((position, rank) => {
    const { path } = files[tests[position]!]!;
    const name = ownNameOf(path).replace(TEST_AFFIX, "") || fileNameOf(folderOf(path)).replace(TEST_AFFIX, "");
    for (const { slot } of suffixMatches(snapshot, `${name}.any`))
      if (files[slot]!.kind === "source") values[slot] ||= 1 / (1 + rank);
  });
  return values;
}

export function reportColumns(snapshot: Snapshot, { report, evidence }: ReportSearch, title: Evidence): FileColumn[] {
  const { files } = evidence;
  return [
    { name: "text-file", values: files.file },
    { name: "text-file-name", values: files["file-name"] },
    { name: "text-folder", values: files.folder },
    { name: "text-coverage", values: files.coverage, isShare: true },
    { name: "text-passage", values: evidence.bestPassages },
    { name: "text-path", values: givenPaths(snapshot, report.paths), isShare: true },
    { name: "tested", values: testedFiles(snapshot, title, evidence), isShare: true },
  ];
}
