// Finds the lines of this repository that a query's frames and other places mean.
import { basename } from "node:path";
import { groupBy } from "../collections.js";
import { COLUMN } from "../index/segment-format.js";
import type { PassagePlace } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";
import { memoised } from "../memoise.js";
import type { Place } from "../query/places.js";
import type { Query } from "../query/query.js";
import { splitLines } from "../text/lines.js";
import type { Anchor } from "./anchors.js";
import { bestPositions } from "./best.js";
import { passageAt } from "./definitions.js";
import { longest, suffixMatches, type SuffixMatch } from "./path-suffixes.js";
import { moduleNameOf } from "../resolve/importers.js";

/** What comes before the name of an installed package, or of a file of the language's own library. */
const INSTALLED =
  /^.*(?:(?:site|dist)-packages|node_modules(?:\/@[^/]+)?|\/gems|\/registry\/src\/[^/]+|\/pkg\/mod\/[^@]+(?=\/[^/]+@)|\/vendor\/[^/]+|\/lib\/python[\d.]+|\/rustc\/\w+|\/go[\d.-]*\/src|^node:\w*)\/([^/]+)/i;

/** A script that a bundler wrote, whose path says nothing of its sources. */
const BUNDLE = /(?:^|\/)(?:dist|build|chunks|assets|static|\.next|\.vite)\/.*\.[cm]?js$|\b(?:bundle|chunk)\b[^/]*\.js$/;
const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte)$/;

/** More namesakes than this cannot be told apart by a file's name alone. */
const MAX_NAMESAKES = 3;
const MINIFIED_NAME_LENGTH = 3;

const squeeze = (line: string): string => line.replace(/\s+/g, "");

/** The line of these passages that `source` has most likely become: one that still has over half of its words. */
function editedLine(source: string, lines: readonly string[], passages: readonly PassagePlace[]): number | undefined {
  const words = [...new Set(source.match(/\w+/g))];
  const numbers = passages.flatMap(({ range }) =>
    Array.from({ length: range.end - range.start + 1 }, (_, at) => range.start + at),
  );
  const keptIn = (line = ""): number => words.filter((word) => line.includes(word)).length - words.length / 2;
  return numbers[
    bestPositions(
      numbers.map((number) => keptIn(lines[number - 1])),
      1,
    )[0] ?? -1
  ];
}

class PlaceFinder {
  private readonly matchesOf = memoised((path) => suffixMatches(this.snapshot, path));
  private readonly passagesOf = memoised((slot) => {
    const file = this.snapshot.files[Number(slot)]!;
    const first = file.read(COLUMN.firstPassage);
    return Array.from({ length: file.read(COLUMN.passageCount) }, (_, at) => file.segment.place(first + at));
  });
  private readonly linesOf = memoised((slot) => splitLines(this.snapshot.textOf(this.snapshot.files[Number(slot)]!)));
  /** The numbers of a file's lines, by their text without white space. */
  private readonly linesByText = memoised((slot) => {
    const lines = this.linesOf(slot);
    return groupBy(
      Array.from(lines.keys(), (at) => at + 1),
      (line) => squeeze(lines[line - 1]!),
    );
  });
  private readonly passagesByName = memoised((slot) => {
    const pairs = this.passagesOf(slot).flatMap((passage) =>
      [...new Set(passage.label.split("."))].map((name) => ({ name, passage })),
    );
    return groupBy(pairs, ({ name }) => name);
  });
  private readonly slotsWithWords = memoised((words) => new Set(this.snapshot.slotsWithWords(words)));

  constructor(private readonly snapshot: Snapshot) {}

  /** The files that it may mean, each with its line. */
  find(place: Place): { slot: number; line: number }[] {
    const { path } = place;
    let slots = path === undefined ? this.slotsByName(place) : this.slotsByPath(place, path);
    if (slots.length === 0 && path !== undefined && BUNDLE.test(path)) slots = this.slotsInBundle(place, path);
    return slots.length > MAX_NAMESAKES ? [] : slots.map((slot) => ({ slot, line: this.lineIn(slot, place) }));
  }

  private slotsByName({ names }: Place): number[] {
    const label = `.${names.slice(-2).join(".")}`;
    if (names.length < 2) return [];
    const isMember = (slot: number): boolean =>
      names.every((name) => this.slotsWithWords(name).has(slot)) &&
      this.passagesNamed(slot, { names }).some((passage) => `.${passage.label}`.endsWith(label));
    // A module, whose name is in lower case, is spelt by its file's name alone.
    const modules = names.slice(1, -1).filter((name) => /^[a-z]/.test(name));
    const isInModule = (slot: number): boolean =>
      modules.includes(moduleNameOf(this.snapshot.files[slot]!.path)) && this.passagesNamed(slot, { names }).length > 0;
    return [...this.slotsWithWords(names.at(-1)!)].filter((slot) => isMember(slot) || isInModule(slot));
  }

  /** Where the bundle is not a library's, the one script that defines the function. */
  private slotsInBundle(place: Place, path: string): number[] {
    const name = place.names.at(-1) ?? "";
    if (name.length <= MINIFIED_NAME_LENGTH) return [];
    const library = INSTALLED.exec(path.replace(".vite/deps/", ""))?.[1]?.replace(/\.js$/, "");
    const slots = [...this.slotsWithWords(name)].filter((slot) => {
      const file = this.snapshot.files[slot]!;
      if (file.kind !== "source" || !SCRIPT.test(file.path) || BUNDLE.test(file.path)) return false;
      return this.passagesNamed(slot, place).length > 0 && (library === undefined || this.isNamed(slot, library));
    });
    return slots.length === 1 ? slots : [];
  }

  private slotsByPath(place: Place, path: string): number[] {
    const full = [...place.packages, path].join("/");
    const matches = this.matchesOf(full).filter((match) => this.fits(match, place, full));
    const exact = matches.filter(({ hasSameExtension }) => hasSameExtension);
    const best = longest(exact.length > 0 ? exact : matches);
    const defining = best.filter(({ slot }) => this.passagesNamed(slot, place).length > 0);
    const whole = best.filter(({ slot }) => this.snapshot.files[slot]!.path === path.replace(/^\.\//, ""));
    return [whole, defining, best].find(({ length }) => length > 0)?.map(({ slot }) => slot) ?? [];
  }

  /** A library's `index.js` is not ours, so a file that shares little of the path must show more. */
  private fits({ slot, shared, isWhole, hasSameExtension }: SuffixMatch, place: Place, path: string): boolean {
    const { names, packages, source } = place;
    if (this.snapshot.files[slot]!.read(COLUMN.passageCount) === 0) return false;
    if (packages.length > 0 && !isWhole && !this.slotsWithWords(packages.join(" ")).has(slot)) return false;
    const installed = INSTALLED.exec(path);
    if (installed && !this.isOurPackage(slot, installed[1]!, path.slice(installed[0].length), shared)) return false;
    if (hasSameExtension && (shared > 2 || (isWhole && shared > 1))) return true;
    const mayDefine = names.length > 0 && this.slotsWithWords(names.at(-1)!).has(slot);
    if (mayDefine && this.passagesNamed(slot, place).length > 0) return true;
    if (!hasSameExtension) return false;
    if (source !== undefined) return this.linesByText(String(slot)).has(squeeze(source));
    // The line scan misses some functions, and a minifier renames them.
    if (names.length > 0) return (isWhole || shared > 1) && mayDefine;
    return isWhole || shared > 1 || (!place.isFrame && !/^(?:\w:)?\//.test(path));
  }

  /** A project's users run an installed copy of it, which has its name or its layout. */
  private isOurPackage(slot: number, folder: string, rest: string, shared: number): boolean {
    const name = folder.replace(/(?:@v?|-)\d.*|\.\w+$/, "").toLowerCase();
    const segments = rest.split("/").length - 1;
    if (rest === "") return !/python[\d.]+$/.test(folder) && shared > 0 && this.isNamed(slot, name);
    return shared > segments || (shared === segments && segments > 2) || this.isNamed(slot, name);
  }

  private isNamed(slot: number, name: string): boolean {
    const { workspace, files } = this.snapshot;
    const folders = [basename(workspace.root), ...files[slot]!.path.split("/").slice(0, -1)];
    const manifest = ["package.json", "Cargo.toml", "go.mod", "composer.json", "pyproject.toml"].flatMap(
      (path) => this.snapshot.file(path) ?? [],
    );
    const declared = manifest.map(
      (file) => /^[ \t]*(?:"?name"? ?[:=] ?"|module )(?:[^"\s]*\/)?([^"\s/]+)/m.exec(this.snapshot.textOf(file))?.[1],
    );
    return [...folders, ...declared].some((each) => each?.toLowerCase() === name);
  }

  /** Those inside a definition of the frame's function, and of its type too where some are. */
  private passagesNamed(slot: number, { names }: Pick<Place, "names">): PassagePlace[] {
    if (names.length === 0) return [];
    const named =
      this.passagesByName(String(slot))
        .get(names.at(-1)!)
        ?.map(({ passage }) => passage) ?? [];
    const qualified = named.filter(({ label }) => `.${label}.`.includes(`.${names.slice(-2).join(".")}.`));
    return qualified.length > 0 ? qualified : named;
  }

  /** The file may have changed since the trace was printed, so the function's name and the line's text count for more than its number. */
  private lineIn(slot: number, place: Place): number {
    const { line = 0, source, names } = place;
    const named = this.passagesNamed(slot, place);
    const isNamed = (number: number): boolean =>
      named.some(({ range }) => range.start <= number && number <= range.end);
    const nearest = (numbers: readonly number[]): number | undefined =>
      numbers.toSorted((a, b) => Math.abs(a - line) - Math.abs(b - line))[0];
    const lines = (): string[] => this.linesOf(String(slot));
    if (source !== undefined && squeeze(lines()[line - 1] ?? "") !== squeeze(source)) {
      const same = this.linesByText(String(slot)).get(squeeze(source)) ?? [];
      const found = nearest(named.length > 0 ? same.filter(isNamed) : same) ?? editedLine(source, lines(), named);
      if (found !== undefined) return found;
    }
    const last = this.passagesOf(String(slot)).at(-1)!.range.end;
    if (named.length === 0 || isNamed(line)) return Math.max(1, Math.min(line, last));
    const openings = named.filter(
      ({ label }, at) => label !== named[at - 1]?.label || named[at - 1]!.range.end + 3 < named[at]!.range.start,
    );
    const starts = openings.map(({ range }) => {
      const at = lines()
        .slice(range.start - 1, range.end)
        .findIndex((text) => text.includes(names.at(-1)!) && !/^\s*(?:\/[/*]|[*#@])/.test(text));
      return range.start + Math.max(0, at);
    });
    return nearest(starts)!;
  }
}

/** In the order of the query's traces, each from its innermost frame outwards. */
export function anchorsOfPlaces(snapshot: Snapshot, { traces }: Query): Anchor[] {
  const finder = new PlaceFinder(snapshot);
  const seen = new Set<string>();
  return traces.flatMap((trace) => {
    let depth = 0;
    return trace.flatMap((place) => {
      const key = `${place.path}:${place.line}:${place.names.join(".")}`;
      const found = seen.has(key) ? [] : finder.find(place);
      seen.add(key);
      if (found.length > 0) depth++;
      return found.map(({ slot, line }): Anchor => ({
        slot,
        line,
        passage: passageAt(snapshot.files[slot]!, line),
        signal: place.isFrame ? "frame" : "place",
        value: 1 / Math.sqrt(depth) / found.length,
        isDecisive: true,
      }));
    });
  });
}
