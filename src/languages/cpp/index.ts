import { c } from "../c/index.js";
import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const cpp: Language = {
  ...c,
  id: "cpp",
  extensions: [
    "cc",
    "cpp",
    "cxx",
    "hpp",
    "hh",
    "hxx",
    "ipp",
    "tpp",
    "tcc",
    "txx",
    "ino",
    "inl",
    "c++",
    "h++",
    "cppm",
    "ixx",
  ],
  claims: {
    extensions: ["h"],
    text: /^[ \t]*(?:namespace\b[\w: ]*(?:\{|$)|template ?<|(?:class|struct) (?:\[\[|alignas)|class \w[\w ]*(?:[:{;]|$)|(?:public|private|protected):|struct \w+(?: final)? *: *\w|enum class |using \w|virtual |U(?:STRUCT|ENUM)\(|\w[\w *]{0,80}\(?\w{1,80}<\w+\*?>[ *&)]|#include <\w+>|struct \w+\s*\{(?:[^{}]{0,2000}[\n;])?[ \t]*\w+[ *&]+[a-z]\w*\([^()]*\)(?: const)? *[;{])|\bstd::/m,
  },
  attributes: ["template", "[["],
  definitions: [
    ...c.definitions,
    defines("type", /using +NAME *=/, "top-level"),
    defines(
      "function",
      /(?!(?:return|else|new|throw|case|if|for|while|switch)\b)\w[\w:<>,*& ]*[ *&](?!(?:if|for|while|switch|catch|constexpr)\b)NAME ?\([^;\n]*\{ *\n/,
    ),
  ],
  shimNames: /\.h(?:h|pp|xx)$/,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
};
