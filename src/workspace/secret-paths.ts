// Names of files that hold secrets. They are refused before they are opened.

const TEMPLATE = /\.(?:example|sample|template|dist|defaults)$/;

/** Source code and documents can be about secrets without holding any: `credentials.go`, `secrets.md`. */
const ABOUT_THE_SUBJECT =
  /\.(?:[cm]?[jt]sx?|vue|svelte|pyi?|go|java|kts?|scala|php|rs|cs|fs|swift|rb|exs?|dart|lua|zig|[ch]|cc|[ch]pp|[ch]xx|mm?|proto|mdx?|rst|adoc|html)$/;

const SECRET_NAME = new RegExp(
  [
    /^\.env/,
    /\.env$/,
    /^\.dev\.vars$/,
    /\.(?:pem|key|p8|p12|pfx|pkcs12|jks|jceks|keystore|keytab|kdbx|ppk|gpg|ovpn)$/,
    /^id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)(?:[_.-][\w.-]*)?$/,
    /^ssh_host_\w+_key$/,
    /^(?:\.npmrc|\.yarnrc\.yml|[._]netrc|\.pypirc|\.pgpass|\.my\.cnf|\.htpasswd|\.git-credentials|\.dockercfg)$/,
    /^(?:\.s3cfg|\.boto|\.vault[-_](?:token|pass\w*)|\.terraformrc|kubeconfig|auth\.json)$/,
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

/** `path` is relative to the root, with `/`. */
export function isSecretPath(path: string): boolean {
  const lower = path.toLowerCase();
  if (PRIVATE_FOLDER.test(lower)) return true;
  const written = lower.slice(lower.lastIndexOf("/") + 1);
  // Windows opens "a.key." and "a.key " as "a.key".
  const name = written.replace(/[. ]+$/, "").replace(BACKUP_SUFFIX, "");
  if (TEMPLATE.test(name)) return false;
  if (name.startsWith(".env")) return true;
  if (ABOUT_THE_SUBJECT.test(name)) return false;
  return SECRET_NAME.test(name) || SECRETS_FOLDER.test(lower);
}

/** A quicker test for a file in a folder that is known not to be private. Most files are source. */
export const isPlainSourceName = (name: string): boolean => name[0] !== "." && ABOUT_THE_SUBJECT.test(name);

/** Whether nothing below this folder may be read. */
export const isPrivateFolder = (path: string): boolean => PRIVATE_FOLDER.test(path.toLowerCase());

/** Git knows its own directory by these entries, whatever it is called. `has` tests for a name in the folder. */
export const isGitDirectory = (has: (name: string) => boolean): boolean => has("HEAD") && has("objects") && has("refs");

/** Whether a root at this folder would cut off the part of a path that marks it as secret. */
export const hidesSecretNames = (folder: string): boolean =>
  ["config.json", "gcloud/file"].some((inner) => isSecretPath(`${folder}/${inner}`));
