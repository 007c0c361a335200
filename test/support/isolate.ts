// Keeps every test away from the real home folder, cache and git settings.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "mentu-nav-test-")));
const home = mkdtempSync(join(scratch, "home-"));

for (const name of Object.keys(process.env)) {
  if (
    /^(MENTU_NAV|XDG|GIT|CTAGS|SEMANTIC_JS_MCP|NAVIGATION_MCP|CLAUDE|CODEX|GEMINI|CLINE|KIRO|COPILOT|AMP|GOOSE|VSCODE)_|^(NO|FORCE)_COLOR$/.test(
      name,
    )
  )
    delete process.env[name];
}
Object.assign(process.env, {
  TEST_SCRATCH: scratch,
  HOME: home,
  USERPROFILE: home,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));
