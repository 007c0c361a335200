// What each kind of manifest declares: a package's name, its entry points, and how to build and test it.
import { parse as parseToml } from "smol-toml";
import { fileNameOf } from "../../workspace/paths.js";
import { asFields, asList, asText, asTexts, textsWithin, type Fields } from "../../text/values.js";

export interface Declared {
  readonly name?: string;
  /** Relative to the manifest's folder. They may not exist. */
  readonly entryPoints?: readonly string[];
  /** To run in the manifest's folder. */
  readonly commands?: readonly string[];
}

/** `has` tells whether a file lies beside the manifest or in a folder above it. */
type Reader = (text: string, has: (name: string) => boolean, fileName: string) => Declared;

const MAIN_TASKS = ["test", "build", "lint", "typecheck", "check", "start", "dev", "all", "format", "fmt"];

/** The everyday tasks among `names`. Only plain names pass, since they end up in a command to copy. */
function mainTasks(names: readonly string[]): string[] {
  const exact = MAIN_TASKS.filter((task) => names.includes(task));
  return [...exact, ...new Set(names.filter((name) => /^(?:test|build)[:_-][\w:-]+$/.test(name)))];
}

const keysOf = (value: unknown): string[] => Object.keys(asFields(value));

const packageJson: Reader = (text, has) => {
  const { name, bin, main, module, exports, scripts } = asFields(JSON.parse(text));
  const lockfiles = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
  const runner = Object.entries(lockfiles).find(([lockfile]) => has(lockfile))?.[1] ?? "npm";
  return {
    name: asText(name),
    entryPoints: textsWithin([bin, main, module, asFields(exports)["."] ?? asText(exports)]).filter(
      (path) => !/\.d\.[cm]?ts$/.test(path),
    ),
    commands: mainTasks(keysOf(scripts)).map((script) => `${runner} run ${script}`),
  };
};

const composerJson: Reader = (text) => {
  const manifest = asFields(JSON.parse(text));
  const scripts = mainTasks(keysOf(manifest.scripts)).map((script) => `composer ${script}`);
  const usesPhpunit = "phpunit/phpunit" in asFields(manifest["require-dev"]) && !scripts.includes("composer test");
  return {
    name: asText(manifest.name),
    entryPoints: asTexts(manifest.bin),
    commands: [...(usesPhpunit ? ["vendor/bin/phpunit"] : []), ...scripts],
  };
};

const pyproject: Reader = (text, has) => {
  const { project, tool, ...others }: Fields = parseToml(text);
  const { name, scripts } = asFields(project ?? asFields(tool).poetry);
  const modules = textsWithin(scripts).map((script) => script.replace(/:.*/, "").replaceAll(".", "/"));
  const runner = has("uv.lock") ? "uv run " : has("poetry.lock") ? "poetry run " : "";
  const tools = { pytest: "pytest", tox: "tox", ruff: "ruff check", mypy: "mypy" };
  const commands = Object.entries(tools).flatMap(([key, command]) => (key in asFields(tool) ? [runner + command] : []));
  const main = asText(name)?.toLowerCase().replaceAll("-", "_");
  return {
    name: asText(name),
    entryPoints: [...modules, ...(main ? [main] : [])].flatMap((module) => [`${module}.py`, `${module}/__init__.py`]),
    commands: "build-system" in others ? [...commands, "python -m build"] : commands,
  };
};

const cargo: Reader = (text) => {
  const manifest: Fields = parseToml(text);
  const scope = "workspace" in manifest ? " --workspace" : "";
  return {
    name: asText(asFields(manifest.package).name),
    entryPoints: [
      ...asTexts([manifest.lib, ...asList(manifest.bin)].map((target) => asFields(target).path)),
      "src/main.rs",
      "src/lib.rs",
    ],
    commands: [`cargo test${scope}`, `cargo build${scope}`],
  };
};

const targetsOf =
  (program: string): Reader =>
  (text) => {
    const targets = [...text.matchAll(/^([\w-]+)[ \t]*:(?!=)/gm)].map((match) => match[1] ?? "");
    const commands = mainTasks(targets).map((target) => `${program} ${target}`);
    return { commands: targets[0] === "default" ? [program, ...commands] : commands };
  };

const named =
  (pattern: RegExp, ...commands: string[]): Reader =>
  (text) => ({ name: pattern.exec(text)?.[1], commands });
const running =
  (...commands: string[]): Reader =>
  () => ({ commands });

const maven: Reader = (text, has) => ({
  name: /<artifactId>([^<]+)</.exec(text.replace(/<parent>[^]*?<\/parent>/, ""))?.[1],
  commands: ["test", "package", ...(text.includes("spring-boot-maven-plugin") ? ["spring-boot:run"] : [])].map(
    (goal) => `${has("mvnw") ? "./mvnw" : "mvn"} ${goal}`,
  ),
});

const gradle: Reader = (_text, has) => ({
  name: "",
  commands: ["test", "build"].map((task) => `${has("gradlew") ? "./gradlew" : "gradle"} ${task}`),
});

const READERS: readonly (readonly [RegExp, Reader])[] = [
  [/^package\.json$/, packageJson],
  [/^composer\.json$/, composerJson],
  [/^pyproject\.toml$/, pyproject],
  [/^setup\.py$/, named(/\bname\s*=\s*["']([\w.-]+)/)],
  [/^requirements\.txt$|^Pipfile$|^Gemfile$|^Dockerfile$|^(?:docker-)?compose\.ya?ml$/, running()],
  [/^tox\.ini$/, running("tox")],
  [/^pytest\.ini$/, running("pytest")],
  [/^Cargo\.toml$/, cargo],
  [/^go\.mod$/, named(/^module[ \t]+(\S+)/m, "go test ./...", "go build ./...")],
  [/^pom\.xml$/, maven],
  [/^build\.gradle(?:\.kts)?$/, gradle],
  [/\.slnx?$/, running("dotnet test", "dotnet build")],
  [/\.[cf]sproj$/, (_text, _has, fileName) => ({ name: fileName.replace(/\.\w+$/, ""), commands: ["dotnet build"] })],
  [/\.gemspec$/, named(/(?:\.name\s*=|Specification\.new)\s*["']([\w-]+)/)],
  [/^Rakefile$/, (text) => ({ commands: /\bTestTask|task :test\b/.test(text) ? ["bundle exec rake test"] : [] })],
  [/^Package\.swift$/, named(/\bname:\s*"([^"]+)"/, "swift test", "swift build")],
  [
    /^CMakeLists\.txt$/,
    (text) => ({ commands: /^project\s*\(/im.test(text) ? ["cmake -B build && cmake --build build"] : [] }),
  ],
  [/^(?:GNUm|M)akefile$/, targetsOf("make")],
  [/^[Jj]ustfile$/, targetsOf("just")],
];

const ANY_MANIFEST = new RegExp(READERS.map(([pattern]) => pattern.source).join("|"));

export const isManifest = (path: string): boolean => ANY_MANIFEST.test(fileNameOf(path));

/** Undefined for a manifest that does not parse. An empty `name` is a package that is named by its folder. */
export function readManifest(path: string, text: string, has: (name: string) => boolean): Declared | undefined {
  const fileName = fileNameOf(path);
  try {
    return READERS.find(([pattern]) => pattern.test(fileName))?.[1](text, has, fileName);
  } catch {
    return undefined;
  }
}
