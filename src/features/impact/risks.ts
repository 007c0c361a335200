import { contractKindOf, fileKindOf, isAgentFile } from "../../index/file-roles.js";
import type { FileChange } from "../../git/changes.js";
import { isLockfile } from "../../index/skips.js";
import type { ChangedSymbol } from "./changed-symbols.js";
import { touchesSecret } from "./edits.js";

const EVIDENCE_SHOWN = 5;

const DEPLOYMENT =
  /(?:^|\/)(?:Dockerfile[^/]*|(?:docker-)?compose[^/]*\.ya?ml|Jenkinsfile|Procfile|\.gitlab-ci\.yml|serverless\.ya?ml|fly\.toml|vercel\.json|nginx\.conf)$|\.(?:tf|bicep)$|(?:^|\/)(?:\.github\/workflows|\.circleci|k8s|kubernetes|helm|terraform|ansible|deploy(?:ments?)?|infra)\//;
const SECURITY_WORD =
  /(?:^|[^a-z])(?:o?auth[nz]?|authenticat[a-z]+|authori[sz][a-z]+|security|crypto|permissions?|passwords?|credentials?|secrets?|login|jwt|csrf|cors|rbac|acl|saml|tls|signatures?)(?![a-z])/;

const isAboutSecurity = (path: string): boolean =>
  fileKindOf(path) !== "docs" &&
  fileKindOf(path) !== "test" &&
  SECURITY_WORD.test(path.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase());

/** The signals that a change raises, each with the first files or symbols that raise it. */
export function findRisks(
  changes: readonly FileChange[],
  brokenExports: readonly ChangedSymbol[],
): Record<string, string[]> {
  const paths = changes.map((change) => change.path);
  const hasTest = paths.some((path) => fileKindOf(path) === "test");
  const evidence = {
    "breaking-export": brokenExports.map(({ path, qualifiedName }) => `${path}#${qualifiedName}`),
    "secret-file": changes.filter(touchesSecret).map((change) => change.path),
    "security-boundary": paths.filter(isAboutSecurity),
    "deployment-or-infrastructure": paths.filter((path) => DEPLOYMENT.test(path)),
    "database-migration": paths.filter((path) => contractKindOf(path) === "migration"),
    "dependency-lock": paths.filter(isLockfile),
    "agent-contract": paths.filter(isAgentFile),
    "no-test-file-changed": hasTest ? [] : paths.filter((path) => fileKindOf(path) === "source"),
  };
  const raised = Object.entries(evidence).filter(([, found]) => found.length > 0);
  return Object.fromEntries(
    raised.map(([signal, found]) => {
      const more = found.length > EVIDENCE_SHOWN ? [`and ${found.length - EVIDENCE_SHOWN} more`] : [];
      return [signal, [...found.slice(0, EVIDENCE_SHOWN), ...more]];
    }),
  );
}
