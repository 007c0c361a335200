// A document's frontmatter, read as a pointer to it.
import { clip } from "../../text/lines.js";
import { asFields, isFields, type Fields } from "../../text/values.js";

const SUMMARY_LENGTH = 240;

/** The frontmatter keys that hold relations, with the type that a bare target gets. */
const RELATION_KEYS = {
  related: "related",
  relations: "related",
  related_content: "related",
  lineage: "lineage",
  dependencies: "depends_on",
};

export interface DeclaredRelation {
  readonly type: string;
  readonly target: string;
}

export interface Handle {
  readonly path: string;
  readonly id?: string;
  /** It has an `id` or a `slug`. Names and titles stand in for one, but may repeat. */
  readonly declaresId: boolean;
  readonly title?: string;
  readonly type?: string;
  readonly scope?: string;
  readonly summary?: string;
  readonly status?: string;
  readonly updated?: string;
  readonly tags: readonly string[];
  readonly relations: readonly DeclaredRelation[];
}

function scalar(value: unknown, limit = SUMMARY_LENGTH): string | undefined {
  return typeof value === "string" || typeof value === "number" ? clip(String(value), limit) || undefined : undefined;
}

const firstText = (fields: Fields, ...keys: string[]): string | undefined =>
  keys.map((key) => scalar(fields[key])).find(Boolean);

function relationsIn(value: unknown, type: string): DeclaredRelation[] {
  if (Array.isArray(value)) return value.flatMap((item) => relationsIn(item, type));
  const fields = asFields(value);
  const target = scalar(value) ?? firstText(fields, "target", "ref", "id", "path", "url");
  if (target) return [{ type: firstText(fields, "type", "relation") ?? type, target }];
  return Object.entries(fields).flatMap(([key, targets]) => relationsIn(targets, clip(key, 60)));
}

function tagsIn(value: unknown): string[] {
  const tags: unknown[] = typeof value === "string" ? value.split(",") : Array.isArray(value) ? value : [];
  return tags.flatMap((tag) => scalar(tag, 60) ?? []);
}

/** Undefined when the frontmatter says nothing that a pointer could show. */
export function toHandle(path: string, fields: Fields): Handle | undefined {
  const relations = [
    ...Object.entries(RELATION_KEYS).flatMap(([key, type]) => relationsIn(fields[key], type)),
    ...(isFields(fields.history) ? relationsIn(fields.history.derived_from, "derived_from") : []),
  ];
  const handle = {
    path,
    id: firstText(fields, "id", "slug", "name", "title"),
    declaresId: firstText(fields, "id", "slug") !== undefined,
    title: firstText(fields, "title"),
    type: firstText(fields, "type", "kind"),
    scope: firstText(fields, "scope"),
    summary: firstText(fields, "summary", "description"),
    status: firstText(fields, "status"),
    updated: firstText(fields, "updated", "last_updated", "date"),
    tags: tagsIn(fields.tags ?? fields.keywords),
    relations,
  };
  return handle.id || handle.type || handle.summary || handle.tags.length + relations.length > 0 ? handle : undefined;
}
