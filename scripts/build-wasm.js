// Compiles each folder of wasm/, which is AssemblyScript, to a module in dist/.
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";

/** V8 in Node 20 inlines no WebAssembly call, and a word passes through several small functions. Those for a new word are rare. */
const inlining = {
  afterCompile(module) {
    binaryen.setAlwaysInlineMaxSize(100);
    binaryen.setPassArgument("no-inline", "*New*");
    module.runPasses(["no-inline", "simplify-globals", "inlining-optimizing"]);
  },
};

// The stub runtime never frees, which suits blocks that only grow. Warning 201 is about 64-bit memories.
const FLAGS = "-O3 --runtime stub --use abort= --noAssert --disableWarning 201".split(" ");

export async function buildWasm(root) {
  for (const name of ["index", "rank", "starts"]) {
    const files = [`wasm/${name}/main.ts`, "--baseDir", root, "--outFile", `dist/${name}.wasm`];
    const { error } = await asc.main([...files, ...FLAGS], { stderr: process.stderr, transforms: [inlining] });
    if (error) throw error;
  }
}
