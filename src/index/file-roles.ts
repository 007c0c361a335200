// What a file is for, told from its path.
import { Trait, traitsOf } from "./traits.js";
import { folderOf } from "../workspace/paths.js";

export const withoutExtension = (path: string): string => path.replace(/(?<=[^/])\.[^./]+$/, "");

const CONTRACTS = [
  ["openapi", /(?:^|[/._-])(?:openapi|swagger|asyncapi)[^/]*\.(?:ya?ml|json)$/i],
  ["graphql", /\.(?:graphqls?|gql)$/],
  ["protobuf", /\.proto$/],
  ["json-schema", /(?:^|[/._-])schema\.(?:json|ya?ml)$|(?:^|\/)schemas?\/[^/]+\.json$/i],
  [
    "migration",
    /(?:^|\/)(?:migrations?|db\/migrate|alembic\/versions)\/(?:[^/]*\d[^/]*(?:\/[^/]+)?\.(?!(?:mdx?|rst|adoc)$)\w+|.*\.sql)$/i,
  ],
  ["database-schema", /\.prisma$|(?:^|\/)(?:schema\.sql|db\/schema\.rb)$/],
] as const;

export type ContractKind = (typeof CONTRACTS)[number][0];

export const contractKindOf = (path: string): ContractKind | undefined =>
  CONTRACTS.find(([, pattern]) => pattern.test(path))?.[0];

/** Files that tell a coding agent how to behave. */
export const isAgentFile = (path: string): boolean =>
  /(?:^|\/)(?:(?:AGENTS|CLAUDE|GEMINI|SKILL|copilot-instructions)\.md|\.(?:cursor|windsurf|cline)rules|\.cursor\/rules\/.+)$/.test(
    path,
  );

/** The manifest of something that is built and tested by itself. */
export const isPackageManifest = (path: string): boolean =>
  /(?:^|\/)(?:(?:package|composer)\.json|(?:pyproject|Cargo)\.toml|setup\.py|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|Package\.swift)$|\.(?:[cf]sproj|gemspec)$/.test(
    path,
  );

export const isVendored = (path: string): boolean => (traitsOf(path, "") & Trait.Foreign) !== 0;

/** In `java/org/example/samples/`, the folders spell a package's name and say nothing about its role. */
const PACKAGE_FOLDERS = /(?<=(?:^|\/)(?:java|kotlin|scala))\/(?:com|org|net|io)\/.*/;

const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|testdata|testing|test[_-]?(?:helpers?|utils?)|fixtures?)\//i;

/** A file that is beside the product: tests, samples, and other people's. Its folder decides, so documents count too. */
export function isPeripheral(path: string): boolean {
  const folder = `${folderOf(path.replace(PACKAGE_FOLDERS, "/"))}/`;
  return TEST_FOLDER.test(folder) || (traitsOf(folder, "") & (Trait.Example | Trait.Foreign)) !== 0;
}
