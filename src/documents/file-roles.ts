// What a file is for, told from its path.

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

/** In `java/org/example/samples/`, the folders spell a package's name and say nothing about its role. */
const PACKAGE_FOLDERS = /(?<=(?:^|\/)(?:java|kotlin|scala))\/(?:com|org|net|io)\/.*/;

/** Code that is beside the product: tests, samples, and other people's. */
export const isPeripheral = (path: string): boolean =>
  /(?:^|\/)(?:tests?|__tests__|testdata|testing|test[_-]?(?:helpers?|utils?)|fixtures?|examples?|samples?|demos?|bench(?:es|marks?)?|vendor|deps|third[_-]party|docs?(?:_src)?)\//i.test(
    path.replace(PACKAGE_FOLDERS, "/"),
  );
