/** What a feature behind a `code.*` tool answers. `operations/shapes/code.ts` puts it in the tools' envelope. */
export interface CodeAnswer<Data> {
  readonly summary: string;
  readonly data: Data;
  readonly resolvedPath?: string | null;
  readonly counts?: Readonly<Record<string, number>>;
  readonly detection?: Readonly<Record<string, string | undefined>>;
  /** Each says what is missing and how to get it. Any one makes the result `partial`. */
  readonly cuts?: readonly (string | false | undefined)[];
}
