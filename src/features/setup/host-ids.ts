/** They stand apart from the hosts' rows, so that listing the commands does not load those. */
export const HOST_IDS = [
  "claude",
  "codex",
  "cursor",
  "gemini",
  "opencode",
  "vscode",
  "windsurf",
  "zed",
  "cline",
  "kiro",
  "copilot",
  "claude-desktop",
  "amp",
  "goose",
  "navi",
] as const;

export type HostId = (typeof HOST_IDS)[number];
