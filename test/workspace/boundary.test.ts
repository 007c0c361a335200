import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { git, makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";
import { FAKE_KEY, FAKE_KEY_BODY, FAKE_TOKEN } from "../support/secrets.js";

const SECRET = [
  ".env",
  "app/.ENV.production",
  "prod.env",
  "tls/server.KEY",
  "a.pem",
  "id_rsa",
  "store.jks",
  ".npmrc",
  ".netrc",
  "pgbouncer/userlist.txt",
  "conf/artemis-users.properties",
  "postfix/sasl_passwd",
  ".aws/credentials",
  "main.tfstate",
  "main.tfstate.backup",
  "Secrets.yaml",
  "secrets/db.txt",
  ".env.bak",
  ".flaskenv",
  "env.production",
  "auth.json",
];
const ORDINARY = [
  ".env.example",
  "credentials.go",
  "db/credentials.sql",
  "docs/secrets.md",
  "id_rsa.pub",
  "locales/en/auth.json",
  "secrets.sh",
  "secrets/index.html.erb",
  "secrets/manager.ts",
  "secrets/package.json",
];

it("refuses secret paths, also through a symlink, and keeps source about the subject", async () => {
  const root = makeFolder(Object.fromEntries([...SECRET, ...ORDINARY].map((path) => [path, "needle\n"])));
  symlinkSync(".env", join(root, "notes.md"));
  symlinkSync(".aws", join(root, "cloud"));
  const navigator = openNavigator(root);
  expect((await navigator.locate({ query: "needle", k: 40 })).hits.map(({ path }) => path).sort()).toEqual(ORDINARY);
  for (const path of [...SECRET, "notes.md", "cloud/credentials", "docs/../.env", join(root, ".env"), ".git/config"])
    await expect(navigator.readRange({ path }), path).rejects.toMatchObject({ code: "SECRET_PATH" });
});

it("masks keys and tokens inside ordinary files", async () => {
  const navigator = openNavigator(makeFolder({ "deploy.md": `deploy with ${FAKE_TOKEN}\n${FAKE_KEY}\nafter\n` }));
  const shown = JSON.stringify([
    await navigator.locate({ query: "deploy" }),
    await navigator.readRange({ path: "deploy.md" }),
    await navigator.readRange({ path: "deploy.md:3-3" }),
  ]);
  expect(shown).toContain("deploy with ****");
  expect(shown).not.toMatch(new RegExp(`${FAKE_TOKEN}|${FAKE_KEY_BODY}`));
  expect((await navigator.locate({ query: FAKE_KEY_BODY })).hits).toEqual([]);
});

it("keeps a git directory out, whatever it is called", async () => {
  const root = makeFolder({ "a.md": "text" });
  git(root, "init", "-q", "--separate-git-dir=.bare", ".");
  const navigator = openNavigator(root);
  for (const input of [
    { path: ".bare/config" },
    { repo: ".bare", path: "config" },
    { repo: ".bare/info", path: "exclude" },
  ])
    await expect(navigator.readRange(input)).rejects.toMatchObject({ code: "SECRET_PATH" });
});

it("shows a password in no reply, and finds nothing for it", async () => {
  const settings = (value) => ({ "settings.py": `DB_PASSWORD = "${value}"\nconnect(password="${value}")\n` });
  const root = makeGitRepository({ ...settings("walrusone"), "db.py": "def connect(password): ...\n" });
  const navigator = openNavigator(writeFiles(root, settings("walrustwo!")));
  const replies = [
    await navigator.locate({ query: "db password" }),
    await navigator.outline({ path: "settings.py" }),
    await navigator.symbol({ symbol: "DB_PASSWORD" }),
    await navigator.searchText({ query: "password" }),
    await navigator.impact({ worktree: true }),
  ];
  for (const reply of replies) expect(JSON.stringify(reply)).toMatch(/^(?!.*walrus).*settings\.py/);
  expect((await navigator.searchText({ query: "walrus" })).data.items).toEqual([]);
  expect((await navigator.locate({ query: "walrustwo" })).hits).toEqual([]);
});

it("lets no path leave the root", async () => {
  const outer = makeFolder({ "outside.md": "private", "root/a.md": "text", "root-two/b.md": "private" });
  const root = join(outer, "root");
  symlinkSync("../outside.md", join(root, "link.md"));
  symlinkSync("..", join(root, "up"));
  const navigator = openNavigator(root);
  for (const path of [
    "../outside.md",
    "../missing.md",
    "../root-two/b.md",
    join(outer, "outside.md"),
    "link.md",
    "up/outside.md",
  ])
    await expect(navigator.readRange({ path }), path).rejects.toMatchObject({ code: "PATH_OUTSIDE_WORKSPACE" });
  for (const input of [{ repo: ".." }, { repo: "up" }, { scope: [".."] }])
    await expect(navigator.locate({ query: "private", ...input })).rejects.toMatchObject({
      code: "PATH_OUTSIDE_WORKSPACE",
    });
  expect((await navigator.locate({ query: "private" })).hits).toEqual([]);
});

it("takes a path with Windows separators or either form of an accent", async () => {
  const navigator = openNavigator(makeFolder({ ["docs/guía.md".normalize("NFD")]: "text" }));
  for (const path of ["docs\\guía.md", "docs/guía.md"]) expect((await navigator.readRange({ path })).text).toBe("text");
});
