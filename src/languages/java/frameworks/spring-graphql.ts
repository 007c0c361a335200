// Spring for GraphQL, and the DGS framework that is built on it.
import type { Annotated, Declaration, Router } from "../../../model/framework.js";
import type { Settings } from "./settings.js";

const ROOTS = ["Query", "Mutation", "Subscription"];

export const RESOLVER_ANNOTATIONS = [
  "SchemaMapping",
  "BatchMapping",
  "DgsData",
  ...ROOTS.flatMap((root) => [`${root}Mapping`, `Dgs${root}`]),
];

/** Generated constants are not in the repository, but their names tell: `DgsConstants.QUERY.TYPE_NAME`. */
function typeNameIn(annotation: Annotated | undefined): string | undefined {
  const written = annotation?.arg(undefined, "typeName", "parentType");
  if (!written?.isGiven) return undefined;
  const constant = /(\w+)(?:\.TYPE_NAME|_TYPE)\}$/.exec(written.path)?.[1];
  return ROOTS.find((root) => root.toUpperCase() === constant) ?? constant ?? written.path;
}

function fieldNameIn(annotation: Annotated): string | undefined {
  const written = annotation.arg(0, "name", "value", "field");
  const constant = /\.(\w)(\w*)\}$/.exec(written.path);
  return constant ? `${constant[1]?.toLowerCase()}${constant[2]}` : written.path || undefined;
}

export function addResolvers(router: Router, type: Declaration, settings: Settings): void {
  const path = settings.get("spring.graphql.http.path", "spring.graphql.path", "dgs.graphql.path") ?? "/graphql";
  for (const method of type.methods) {
    for (const annotation of method.annotations(...RESOLVER_ANNOTATIONS)) {
      const root = ROOTS.find((each) => annotation.name.includes(each));
      const owner =
        root ??
        typeNameIn(annotation) ??
        typeNameIn(type.annotations("SchemaMapping")[0]) ??
        method.parameterTypes[0] ??
        "";
      const field = `${owner}.${fieldNameIn(annotation) ?? method.name}`;
      router.add({
        kind: "graphql",
        methods: [ROOTS.includes(owner) ? owner.toUpperCase() : "FIELD"],
        path,
        field,
        handler: method.handler,
        at: method,
      });
    }
  }
}
