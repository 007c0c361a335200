// Finds the files and lines of this repository that a query's frames and other places mean.
import { basename } from "node:path";
import { COLUMN } from "../index/segment-format.js";
import type { PassagePlace } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";
import { memoised } from "../memoise.js";
import type { Place } from "../query/places.js";
import type { Query } from "../query/query.js";
import type { Anchor } from "./anchors.js";
import { passageAt } from "./definitions.js";
import { currentLines } from "./drift.js";
import { FileLines } from "./file-lines.js";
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
/** Each may cost a pass over its file, and no reply has room for more. */
const MAX_PLACES = 200;
const MINIFIED_NAME_LENGTH = 3;

class PlaceFinder {
  private readonly matchesOf = memoised((path) => suffixMatches(this.snapshot, path));
  readonly linesOf = memoised((slot) => new FileLines(this.snapshot, this.snapshot.files[Number(slot)]!));
  private readonly slotsWithWords = memoised((words) => new Set(this.snapshot.slotsWithWords(words)));

  constructor(private readonly snapshot: Snapshot) {}

  /** The files that it may mean. */
  find(place: Place): number[] {
    const { path } = place;
    let slots = path === undefined ? this.slotsByName(place) : this.slotsByPath(place, path);
    if (slots.length === 0 && path !== undefined && BUNDLE.test(path)) slots = this.slotsInBundle(place, path);
    return slots.length > MAX_NAMESAKES ? [] : slots;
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
    const isQuoted = source !== undefined && this.linesOf(String(slot)).withText(source).length > 0;
    if (isQuoted || (source !== undefined && place.isFrame)) return isQuoted;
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

  private passagesNamed(slot: number, { names }: Pick<Place, "names">): PassagePlace[] {
    return this.linesOf(String(slot)).passagesNamed(names);
  }
}

/** In the order of the query's traces, each from its innermost frame outwards. `printed` has the anchors of its messages. */
export function anchorsOfPlaces(snapshot: Snapshot, { traces }: Query, printed: readonly Anchor[]): Anchor[] {
  const finder = new PlaceFinder(snapshot);
  const seen = new Set<string>();
  let room = MAX_PLACES;
  return traces.flatMap((trace) => {
    let depth = 0;
    const frames = trace.flatMap((place, position) => {
      const key = `${place.path}:${place.line}:${place.names.join(".")}`;
      const slots = seen.has(key) || room <= 0 ? [] : finder.find(place);
      seen.add(key);
      if (slots.length > 0) [depth, room] = [depth + 1, room - 1];
      return slots.map((slot) => ({
        slot,
        place,
        position,
        callee: trace[position - 1]?.names.at(-1),
        file: finder.linesOf(String(slot)),
        printedAt: printed.filter((each) => each.slot === slot && each.isDecisive).map(({ line }) => line),
        value: 1 / Math.sqrt(depth) / slots.length,
      }));
    });
    const lines = currentLines(frames);
    return frames.map(({ slot, place, value }, at): Anchor => ({
      slot,
      line: lines[at]!,
      passage: passageAt(snapshot.files[slot]!, lines[at]!),
      signal: place.isFrame ? "frame" : "place",
      value,
      isDecisive: true,
    }));
  });
}
