// Names of files that hold secrets. They are refused before they are opened.
import { existsSync } from "node:fs";
import { BUILD_SCRIPT, PROGRAM, SCHEMA_OR_STYLE, SHELL_SCRIPT, TRANSLATIONS, VIEW } from "../text/file-types.js";
import { foldersAbove } from "./paths.js";

const TEMPLATE = /\.(?:example|sample|template|dist|defaults)$/;

/** Documents, and the files that build a package. */
const ABOUT_A_PACKAGE =
  /\.(?:mdx?|rst|adoc|feature|[cf]sproj)$|^(?:(?:package|composer|project|deno|[jt]sconfig(?:\.\w+)?)\.json|(?:cargo|pyproject)\.toml|go\.mod|pom\.xml|cmakelists\.txt|(?:make|docker|gem|rake)file|kconfig|build|readme|license|owners)$/;

/** Source can be about secrets without being a store of them: `credentials.go`, `secrets.sh`. Its literals are masked. */
const isSource = (name: string): boolean =>
  [PROGRAM, SHELL_SCRIPT, SCHEMA_OR_STYLE, VIEW, BUILD_SCRIPT, ABOUT_A_PACKAGE].some((names) => names.test(name));

const SECRET_NAME = new RegExp(
  [
    /^\.env/,
    /\.env$/,
    /^\.(?:flask|dot)env|^(?:dotenv|\.renviron)$/,
    /(?:^|\.)env[._-](?:local|dev|development|test|testing|stag(?:e|ing)|prod|production|live|docker|ci)(?:\.local)?$/,
    /^\.dev\.vars$/,
    /\.(?:pem|key|p8|p12|pfx|pkcs12|jks|jceks|keystore|keytab|kdbx|ppk|gpg|ovpn)$/,
    /^id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)(?:[_.-][\w.-]*)?$/,
    /^ssh_host_\w+_key$/,
    /^(?:\.npmrc|\.yarnrc\.yml|\.pypirc|\.my\.cnf|\.git-credentials|\.dockercfg|sasl_passwd)$/,
    /(?:^|[._])(?:netrc|pgpass|htpasswd)(?:\.conf)?$/,
    /^(?:\w+[._-])?passwords?\.txt$|^\.(?:\w+[._-])?passw(?:or)?d$/,
    /^(?:\.s3cfg|\.boto|\.vault[-_](?:token|pass\w*)|\.terraformrc|kubeconfig|auth\.json)$/,
    // The accounts of PgBouncer, ActiveMQ and WildFly, whose keys are the users' names.
    /^userlist\.txt$|^(?:(?:artemis|application|mgmt)-)?users\.properties$/,
    /\.kubeconfig$/,
    /\.tfstate(?:\.|$)/,
    /\.tfvars(?:\.json)?$/,
    /^\.?(?:secrets?|credentials)(?:\.|$)/,
    /[._-](?:secrets?|credentials)\.(?:json|ya?ml|toml|ini|properties|xml|txt|csv)$/,
    /^(?:client[_-]secret|service[_-]?account).*\.json$/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
);

/** Everything below these is private, whatever its name. Git's own folder can hold credentials and old secrets. */
const PRIVATE_FOLDER =
  /(?:^|\/)(?:\.git|\.ssh|\.aws|\.azure|\.gnupg|\.kube|\.config\/gcloud)(?:\/|$)|(?:^|\/)\.docker\/config\.json$/;
const SECRETS_FOLDER = /(?:^|\/)\.?secrets?\//;
/** Editors and people leave copies beside the original. */
const BACKUP_SUFFIX = /(?:~|\.(?:bak|backup|old|orig|save|swp))+$/;

/** A catalogue of messages is named for its subject, as `locales/en/auth.json` is. */
const isTranslated = (path: string): boolean =>
  /\.(?:json|ya?ml|properties|xml|po|ftl)$/.test(path) && TRANSLATIONS.test(path.replace(/[^/]*$/, ""));

/** `path` is relative to the root, with `/`. */
export function isSecretPath(path: string): boolean {
  const lower = path.toLowerCase();
  if (PRIVATE_FOLDER.test(lower)) return true;
  const written = lower.slice(lower.lastIndexOf("/") + 1);
  // Windows opens "a.key." and "a.key " as "a.key".
  const name = written.replace(/[. ]+$/, "").replace(BACKUP_SUFFIX, "");
  if (TEMPLATE.test(name)) return false;
  if (name.startsWith(".env")) return true;
  if (isSource(name) || isTranslated(lower)) return false;
  return SECRET_NAME.test(name) || SECRETS_FOLDER.test(lower);
}

/** A quicker test for a file in a folder that is known not to be private. Most files are source. */
export const isPlainSourceName = (name: string): boolean => name[0] !== "." && PROGRAM.test(name);

/** Whether nothing below this folder may be read. */
export const isPrivateFolder = (path: string): boolean => PRIVATE_FOLDER.test(path.toLowerCase());

/** Git knows its own directory by these entries, whatever it is called. `has` tests for a name in the folder. */
export const isGitDirectory = (has: (name: string) => boolean): boolean => has("HEAD") && has("objects") && has("refs");

/** Whether `path`, below the absolute `root`, is a git directory or lies in one. A worktree kept inside one does not. */
export function liesInGitDirectory(root: string, path: string): boolean {
  const folders = path === "" ? [""] : [path, ...foldersAbove(path).slice(0, -1)];
  const has = (folder: string, name: string): boolean => existsSync(`${root}/${folder}/${name}`);
  const at = folders.findIndex((folder) => isGitDirectory((name) => has(folder, name)));
  return at !== -1 && !folders.slice(0, at).some((folder) => has(folder, ".git"));
}

/** Whether a root at this folder would cut off the part of a path that marks it as secret. */
export const hidesSecretNames = (folder: string): boolean =>
  ["config.json", "gcloud/file"].some((inner) => isSecretPath(`${folder}/${inner}`));
