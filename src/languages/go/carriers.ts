// What a declaration hands on to other code when it mentions a type, or something that yields a value of one.
import { Tag } from "./digest-codes.js";
import { keyIn, tagIn, type Digest, type Key } from "./digest.js";

/** A name through which a value of the type may be had. */
export interface Carrier {
  readonly key: Key;
  /** A `contract` is an interface that has the method itself. A `member` is a field or a method, of whichever type. */
  readonly kind: "contract" | "type" | "value" | "member";
  /** An interface that embeds a contract counts only if the type implements it. */
  readonly hasProviso?: boolean;
  /** The type that declares a member. */
  readonly owner?: Key;
}

/** The names that come to carry the type because `kind` of carrier is mentioned at a place in a digest. */
export function carriersFrom(digest: Digest, place: number, kind: Carrier["kind"]): Carrier[] {
  const head = digest.headOf(place);
  const first = digest.words[head]!;
  const tag = tagIn(first);
  // A value is handed on only by a variable or a constant that takes its type from it.
  if ((kind === "value" || kind === "member") && tag !== Tag.Inferred) return [];
  const namesWith = (also: Tag): Key[] => {
    const keys = [keyIn(first)];
    for (const word of digest.entryAt(head)) if (tagIn(word) === also) keys.push(keyIn(word));
    return keys;
  };
  switch (tag) {
    case Tag.Value:
    case Tag.Inferred:
      return namesWith(Tag.AlsoValue).map((key) => ({ key, kind: "value" }));
    case Tag.Method:
      return [{ key: keyIn(first), kind: "member", owner: keyIn(digest.words[head + 1]!) }];
    case Tag.Field:
    case Tag.Required:
      return namesWith(Tag.AlsoField).map((key) => ({ key, kind: "member", owner: digest.rootOf(head) }));
    default:
      return tag === Tag.Extends && kind === "contract"
        ? [{ key: digest.rootOf(head), kind, hasProviso: true }]
        : [{ key: digest.rootOf(head), kind: "type" }];
  }
}
