import { expect, it } from "vitest";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { CORPUS, makeFolder } from "../support/repository.js";

const doc = (...lines) => `---\n${lines.join("\n")}\n---\nText.\n`;
const handlesOf = (files, input = {}) => openNavigator(makeFolder(files)).handles(input);

it("puts the document with the id first, with its relations in both directions", async () => {
  const { pointers, diagnostics } = await openNavigator(CORPUS).handles({ query: "dec-0054" });
  expect(pointers[0]).toMatchObject({
    id: "DEC-0054",
    type: "decision",
    updated: "2024-09-18",
    requiresHydration: true,
  });
  expect(pointers[0].relations.map(({ type, target }) => `${type} ${target}`)).toEqual([
    "supersedes DEC-0047",
    "depends_on DEC-0041",
  ]);
  expect(pointers[0].referencedBy).toContainEqual({
    type: "derived_from",
    path: "docs/guides/contracargos.md",
    id: "GUIA-CONTRACARGOS",
  });
  expect(Object.values(diagnostics).flat()).toEqual([]);
});

it.each([
  ["rotating secrets", "RB-103"],
  ["liquidacion retenida", "RB-202"],
])("ranks by stems: %s", async (query, id) => {
  expect((await openNavigator(CORPUS).handles({ query })).pointers[0].id).toBe(id);
});

it("ranks a collection of one or none, whatever its words", async () => {
  const files = { "a.md": doc("title: constructor __proto__") };
  expect((await handlesOf(files, { query: "constructor" })).resultCount).toBe(1);
  expect((await handlesOf(files, { query: "toString" })).resultCount).toBe(0);
  expect((await handlesOf({}, { query: "x" })).notes).toEqual([expect.stringContaining("No frontmatter")]);
});

it("resolves each kind of target", async () => {
  const targets = [
    "ADR-1",
    "b.md#top",
    "/src/x.ts",
    "https://example.invalid/a.md",
    "gone.md",
    "../../out.md",
    "ADR-9",
    "a topic",
  ];
  const files = {
    "d/a.md": doc("id: a", `related: ${JSON.stringify(targets)}`),
    "d/b.md": doc("id: ADR-1"),
    "src/x.ts": "",
  };
  const { pointers, diagnostics } = await handlesOf(files, { query: "a" });
  expect(pointers[0].relations.map((relation) => relation.resolution)).toEqual([
    ...["internal-id", "internal-path", "internal-path", "external"],
    ...["unresolved-internal", "unresolved-internal", "unresolved", "unresolved"],
  ]);
  expect(diagnostics.unresolvedInternalRelations.map((relation) => relation.target)).toEqual([
    "gone.md",
    "../../out.md",
    "ADR-9",
  ]);
});

it("reports invalid frontmatter and duplicate ids, but not repeated titles", async () => {
  const { diagnostics, pointers } = await handlesOf({
    "a.md": doc("id: X"),
    "b.md": Buffer.from(`\ufeff${doc("id: x").replaceAll("\n", "\r\n")}`, "utf16le"),
    "c.md": doc("id: [oops"),
    "d.md": doc("title: Intro", "related: X"),
    "e.md": doc("title: Intro"),
  });
  expect(diagnostics).toMatchObject({
    invalidFrontmatter: [{ path: "c.md" }],
    duplicateIds: [{ id: "X", paths: ["a.md", "b.md"] }],
  });
  expect(pointers.find(({ path }) => path === "d.md").relations[0].ambiguous).toBe(true);
});

it("keeps a repository's problems from burying the answer", () => {
  const twins = [..."abcdefgh"].flatMap((id) =>
    ["old", "new"].map((folder) => [`${folder}/${id}.md`, doc(`id: ${id}1`)]),
  );
  const { diagnostics, omitted } = runCli(makeFolder(Object.fromEntries(twins)), [
    "handles",
    "h1",
    "--limit",
    "1",
  ]).json;
  expect(diagnostics.duplicateIds.map(({ id }) => id)).toEqual(["h1", "a1", "b1", "c1", "d1"]);
  expect(omitted).toEqual({ duplicateIds: 3 });
});

it("cuts a hub's links to fit a reply", async () => {
  const spokes = Array.from({ length: 400 }, (_, at) => [
    `spoke-${at}.md`,
    doc(`id: S${at}`, "related: [hub, gone.md]"),
  ]);
  const { call } = await connectServer(makeFolder({ ...Object.fromEntries(spokes), "hub.md": doc("id: hub") }));
  const { text, data } = await call("navigator_handles");
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(10_000);
  expect([data.pointers[0].id, data.truncated, data.matchedCount]).toEqual(["hub", true, 401]);
});

it("shows links on a terminal", () => {
  expect(runCli(CORPUS, ["handles", "RB-201", "--human"]).stdout).toContain(
    "← followed_by docs/runbooks/acquirer-outage.md",
  );
});

it("shows a few of many problems on a terminal, and counts the rest", () => {
  const files = Array.from({ length: 16 }, (_, at) => [`${at}.md`, doc(`id: page-${at >> 1}`)]);
  const { stdout } = runCli(makeFolder(Object.fromEntries(files)), ["handles", "--limit", "1", "--human"]);
  expect(stdout.slice(stdout.indexOf("Duplicate ids")).match(/page-\d/g)).toHaveLength(5);
  expect(stdout).toContain("and 3 more");
});
