import { Document, isCollection, isScalar, Scalar, visit } from "yaml";
import { showControls } from "../../text/controls.js";

const ONE_LINE_KEYS: readonly unknown[] = ["range", "callSites", "cycles", "producer", "continueWith"];

/** YAML that parses back to `body`. */
export function toYaml(body: object): string {
  const document = new Document(JSON.parse(JSON.stringify(body)));
  visit(document, {
    Pair(_, { key, value }) {
      if (isScalar(key) && isCollection(value) && ONE_LINE_KEYS.includes(key.value)) value.flow = true;
    },
    Scalar(_, scalar) {
      // The server spells out control characters, and only between double quotes does that parse back.
      if (typeof scalar.value === "string" && showControls(scalar.value) !== scalar.value)
        scalar.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true });
}
