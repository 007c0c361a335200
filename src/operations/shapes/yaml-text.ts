import { Document, Scalar, visit, type ScalarTag } from "yaml";
import { showControls } from "../../text/controls.js";

/** These hold only numbers, under plain keys. */
const ONE_LINE_KEYS = ["range", "callSites", "cycles"];

/** A value already written in flow style. Ranges are most of a page, and a node for each of their parts is slow. */
class OneLine {
  readonly text: string;

  constructor(value: unknown) {
    this.text = JSON.stringify(value).replaceAll('"', "").replace(/[:,]/g, "$& ");
  }
}

const ONE_LINE_TAG: ScalarTag = {
  tag: "!one-line",
  default: true,
  identify: (value) => value instanceof OneLine,
  resolve: (text) => text,
  stringify: ({ value }) => (value as OneLine).text,
};

/** YAML that parses back to `body`. */
export function toYaml(body: object): string {
  const data: unknown = JSON.parse(JSON.stringify(body), (key, value: unknown) =>
    ONE_LINE_KEYS.includes(key) ? new OneLine(value) : value,
  );
  const document = new Document(data, { customTags: [ONE_LINE_TAG], aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, scalar) {
      // The server spells out control characters, and only between double quotes does that parse back.
      const { value } = scalar;
      if (typeof value === "string" && showControls(value) !== value) scalar.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}
