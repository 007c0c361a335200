import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const protobuf: Language = {
  id: "protobuf",
  extensions: ["proto"],
  ...SLASH_COMMENTS,
  definitions: [defines("type", /(?:message|enum|service) +NAME/), defines("function", /rpc +NAME/)],
  grammar: () => import("./symbols.js"),
};
