import { renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { findCycles } from "../../src/features/compiler/cycles.js";
import { connectServer } from "../support/front-ends.js";
import { writeFiles } from "../support/repository.js";
import { makeProject, openProject, placesOf } from "./fixture.js";

afterEach(() => vi.unstubAllEnvs());

const FILES = {
  "tax.ts": "export function <|>vat() {}",
  "cart.ts": `import { vat } from "./tax";\nvat();`,
  "idle.ts": "export {};",
};

describe("kept sets", () => {
  it("are reused until a source is changed, added, renamed or removed", async () => {
    const { navigator, at, root } = openProject(FILES);
    const changes = [
      () => writeFiles(root, { "idle.ts": "export{ };" }),
      () => writeFiles(root, { "new.ts": "export {};" }),
      () => renameSync(join(root, "new.ts"), join(root, "newer.ts")),
      () => rmSync(join(root, "newer.ts")),
      () => writeFiles(root, { "tsconfig.json": "{}" }),
      () => writeFiles(root, { "node_modules/@types/pad/index.d.ts": "declare const pad: 1;" }),
    ];
    for (const change of changes) {
      const { referenceSetId } = (await navigator.countReferences(at)).result;
      const { callHierarchySetId } = (await navigator.callHierarchy(at)).result;
      utimesSync(join(root, "cart.ts"), new Date(), new Date());
      writeFiles(root, { "notes.md": referenceSetId });
      expect(await navigator.auditSymbol(at)).toMatchObject({
        result: { referenceSetId },
        collection: { reusedPreviousCollection: true },
      });
      change();
      const stale = { code: "REFERENCE_SET_CONTENT_CHANGED" };
      await expect(navigator.referencePage({ referenceSetId })).rejects.toMatchObject(stale);
      await expect(navigator.callHierarchyPage({ callHierarchySetId })).rejects.toMatchObject(stale);
    }
  });

  it("expire, and refuse a bad cursor", async () => {
    const { navigator, at } = openProject(FILES);
    const { referenceSetId } = (await navigator.countReferences(at)).result;
    for (const cursor of ["-1", "x", "3", "1.5"]) {
      await expect(navigator.referencePage({ referenceSetId, cursor })).rejects.toMatchObject({
        code: "INVALID_INPUT",
      });
    }
    vi.stubEnv("MENTU_NAV_SEMANTIC_SET_TTL_MS", "1");
    await sleep(10);
    await expect(navigator.referencePage({ referenceSetId })).rejects.toMatchObject({
      code: "REFERENCE_SET_NOT_FOUND_OR_EXPIRED",
    });
  });

  it("page every location and edge once, within the reply limit", async () => {
    const callers = Array.from({ length: 150 }, (_, at) => `export function f${at}() { vat(); }`);
    const { root, at } = makeProject({ ...FILES, "cart.ts": [`import { vat } from "./tax";`, ...callers].join("\n") });
    const { call } = await connectServer(root);
    async function walk(first, pager, id, itemsOf) {
      const items = [];
      for (let reply = await call(first, at); ;) {
        const { result, presentation, collection, continueWith } = reply.data;
        expect(Buffer.byteLength(reply.text)).toBeLessThanOrEqual(10_000);
        expect(parse(reply.text)).toEqual(reply.data);
        expect(collection.status).toBe("complete");
        expect(continueWith.includes(pager)).toBe(presentation.nextCursor !== undefined);
        items.push(...itemsOf(result));
        if (!presentation.nextCursor) return items;
        reply = await call(pager, { [id]: result[id], cursor: presentation.nextCursor });
      }
    }
    const places = await walk("lsp_references", "lsp_reference_page", "referenceSetId", placesOf);
    expect([places.length, new Set(places).size]).toEqual([152, 152]);
    const names = await walk(
      "lsp_call_hierarchy",
      "lsp_call_hierarchy_page",
      "callHierarchySetId",
      ({ edges, nodes }) => edges.map(({ caller }) => nodes.find(({ id }) => id === caller).name),
    );
    expect(names).toEqual(callers.map((_, at) => `f${at}`));
  });
});

describe("call hierarchy", () => {
  const edgesOf = ({ edges, nodes }) => {
    const nameOf = (wanted) => nodes.find(({ id }) => id === wanted).name;
    return edges.map(({ caller, callee }) => `${nameOf(caller)} > ${nameOf(callee)}`);
  };

  it("follows calls out to a depth, with cycles and what it cannot resolve", async () => {
    const { navigator, at } = openProject({
      "a.ts":
        "export function <|>a(x: any) { b(); x.run(); }\nfunction b() { a(1); c(); }\nfunction c() { d(); }\nfunction d() {}",
    });
    const { result, collection } = await navigator.callHierarchy({ ...at, direction: "outgoing", maxDepth: 2 });
    expect(edgesOf(result)).toEqual(["a > b", "b > a", "b > c"]);
    expect(result.cycles).toEqual([[0, 1]]);
    expect(result.unresolvedNodes).toMatchObject([{ name: "run", reason: "receiver-has-no-known-type" }]);
    expect(collection.status).toBe("partial");
  });

  it("finds callers in other projects and in templates", async () => {
    const { navigator, at } = openProject({
      "tsconfig.json": undefined,
      "lib/tsconfig.json": "{}",
      "lib/tax.ts": "export function <|>vat() {}",
      "app/tsconfig.json": "{}",
      "app/cart.ts": `import { vat as levy } from "../lib/tax";\nexport const total = () => levy();\nexport function pay() { total(); }`,
      "app/A.vue": `<script setup lang="ts">\nimport { vat } from "../lib/tax";\n</script>\n<template>{{ vat() }}</template>`,
    });
    expect(edgesOf((await navigator.callHierarchy(at)).result)).toEqual(["A.vue > vat", "total > vat", "pay > total"]);
  });

  it("groups exactly the nodes that reach themselves", () => {
    const node = fc.integer({ min: 0, max: 6 });
    fc.assert(
      fc.property(fc.array(fc.record({ caller: node, callee: node })), (edges) => {
        const reachesItself = (start) => {
          const seen = new Set(edges.filter(({ caller }) => caller === start).map(({ callee }) => callee));
          for (const at of seen) for (const { caller, callee } of edges) if (caller === at) seen.add(callee);
          return seen.has(start);
        };
        expect(findCycles(edges).flat().sort()).toEqual([0, 1, 2, 3, 4, 5, 6].filter(reachesItself));
      }),
      { seed: 7 },
    );
  });
});
