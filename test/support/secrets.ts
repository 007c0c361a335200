// Assembled when a test runs, so that no file of ours looks like a leak.
export const FAKE_TOKEN = ["ghp", "Zq7".repeat(12)].join("_");
export const FAKE_KEY_BODY = "Kx9Wv".repeat(12);
export const FAKE_KEY = ["BEGIN", FAKE_KEY_BODY, "END"]
  .map((part) => (part === FAKE_KEY_BODY ? part : `-----${part} RSA PRIVATE ${"KEY"}-----`))
  .join("\n");
