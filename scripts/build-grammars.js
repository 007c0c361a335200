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
    "bash c-sharp cpp go java javascript php python powershell ruby rust tsx typescript",
  ],
  "@repomix/tree-sitter-wasms": ["out/tree-sitter-*.wasm", "c dart solidity swift"],
  "tree-sitter-wasm": ["out/*/tree-sitter-*.wasm", "elixir graphql haskell hcl julia lua objc perl proto r scala zig"],
  "@tree-sitter-grammars/tree-sitter-kotlin": ["tree-sitter-*.wasm", "kotlin"],
};

const isOlder = (target, source) => !existsSync(target) || statSync(target).mtimeMs < statSync(source).ctimeMs;

export function buildGrammars(root) {
  const folder = join(root, "dist", "grammars");
  mkdirSync(folder, { recursive: true });
  const unwanted = new Set(readdirSync(folder));
  const target = (name) => (unwanted.delete(name), join(folder, name));
  for (const [name, [pattern, grammars]] of Object.entries(SOURCES)) {
    const home = join(root, "node_modules", name);
    for (const grammar of grammars.split(" ")) {
      const [from, to] = [join(home, pattern.replaceAll("*", grammar)), target(`${grammar}.wasm.gz`)];
      if (isOlder(to, from)) writeFileSync(to, gzipSync(readFileSync(from)));
    }
    for (const licence of readdirSync(home).filter((file) => /^(un)?licen[cs]e/i.test(file)))
      copyFileSync(join(home, licence), target(`${name.replace("@", "").replace("/", "-")}.${licence}`));
  }
  // The last package has none of its grammars' own licences, so `licenses/` has those.
  for (const licence of readdirSync(join(root, "licenses")))
    copyFileSync(join(root, "licenses", licence), target(licence));
  for (const name of unwanted) rmSync(join(folder, name));
}
