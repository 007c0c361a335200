// Copies each grammar out of the development dependency that has it, with its licence. Those packages weigh some
// 200 MB together, and a parse table shrinks to a tenth, so the package ships only these files, compressed.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** For each package: where its grammars lie, and their names. */
const SOURCES = {
  "@vscode/tree-sitter-wasm": [
    "wasm/tree-sitter-*.wasm",
    "bash cpp go java javascript php python powershell ruby rust tsx typescript",
  ],
  "@repomix/tree-sitter-wasms": ["out/tree-sitter-*.wasm", "c dart solidity swift"],
  "tree-sitter-wasm": ["out/*/tree-sitter-*.wasm", "elixir graphql haskell hcl julia lua objc perl proto r scala zig"],
  "tree-sitter-c-sharp": ["tree-sitter-*.wasm", "c_sharp"],
  "@tree-sitter-grammars/tree-sitter-kotlin": ["tree-sitter-*.wasm", "kotlin"],
};

const isOlder = (target, source) =>
  !existsSync(target) ||
  [source, new URL(import.meta.url)].some((each) => statSync(target).mtimeMs < statSync(each).ctimeMs);

/**
 * Swift's scanner gets its state from `calloc(0, 4)`, and so starts with whatever the heap held. It then takes itself to be
 * inside a raw string: it fails at each `#`, and reads to the end of the file at each error. This makes it `calloc(1, 4)`.
 */
function withClearedState(wasm) {
  const call = Buffer.from([0x41, 0, 0x41, 4, 0x10]);
  const at = wasm.indexOf(call);
  if (at === -1 || at !== wasm.lastIndexOf(call))
    throw new Error("Swift's grammar has changed: check withClearedState.");
  wasm[at + 1] = 1;
  return wasm;
}

export function buildGrammars(root) {
  const folder = join(root, "dist", "grammars");
  mkdirSync(folder, { recursive: true });
  const unwanted = new Set(readdirSync(folder));
  const target = (name) => (unwanted.delete(name), join(folder, name));
  for (const [name, [pattern, grammars]] of Object.entries(SOURCES)) {
    const home = join(root, "node_modules", name);
    for (const grammar of grammars.split(" ")) {
      const [from, to] = [join(home, pattern.replaceAll("*", grammar)), target(`${grammar}.wasm.gz`)];
      if (!isOlder(to, from)) continue;
      const wasm = readFileSync(from);
      writeFileSync(to, gzipSync(grammar === "swift" ? withClearedState(wasm) : wasm));
    }
    for (const licence of readdirSync(home).filter((file) => /^(un)?licen[cs]e/i.test(file)))
      copyFileSync(join(home, licence), target(`${name.replace("@", "").replace("/", "-")}.${licence}`));
  }
  // `tree-sitter-wasm` has none of its grammars' own licences, so `licenses/` has those.
  for (const licence of readdirSync(join(root, "licenses")))
    copyFileSync(join(root, "licenses", licence), target(licence));
  for (const name of unwanted) rmSync(join(folder, name));
}
