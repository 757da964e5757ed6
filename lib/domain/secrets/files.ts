/** `.env`, `.env.local`, `.env-prod`, `.envrc`, `prod.env` and Cloudflare's `.dev.vars`. */
const ENVIRONMENT_FILE =
  /^\.env(?:rc)?(?:$|[._-]|\d)|\.env$|^env\.(?:local|dev|development|staging|prod|production)$|^\.(?:flaskenv|dev\.vars)(?:$|\.)/

const KEY_FILES = [
  /\.(?:pem|key|p8|p12|pfx|pkcs8|pkcs12|ppk|jks|keystore|keytab|kdbx|ovpn)$/,
  /^(?:id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]*)?|[\w-]+_(?:rsa|ecdsa|ed25519)|ssh_host_\w+_key|deploy[_-]key)$/,
  /^secring\.gpg$|(?:private|secret)[\w-]*\.(?:asc|gpg)$/,
]

const CREDENTIAL_FILES = [
  /^[._]netrc$|^\.(?:npmrc|pypirc|pgpass|my\.cnf|htpasswd|git-credentials|s3cfg|boto|dockercfg|vault[_-](?:token|pass\w*))$/,
  /^\.?(?:secrets?|credentials?)$/,
  /(?:^|[._-])(?:secrets?|credentials)(?:\.[\w-]+)?\.(?:json|ya?ml|toml|ini|properties|txt|csv|xml)$/,
  /^client_secret.*\.json$|(?:service[_-]?account|firebase-adminsdk).*\.json$/,
  /\.(?:tfvars|tfstate)(?:\.json)?$|(?:^|\.)kubeconfig(?:\.ya?ml)?$/,
]

/** Files with an ordinary name, whose folder says that they hold credentials. */
const CREDENTIAL_PATHS = [
  /(?:^|\/)\.ssh\/(?!(?:config|known_hosts|authorized_keys)$)/,
  /(?:^|\/)\.(?:gnupg|secrets)\//,
  /(?:^|\/)(?:\.kube\/config|\.docker\/config\.json|\.config\/gh\/hosts\.yml|\.(?:codex|composer)\/auth\.json)$/,
  // In a folder named `secrets`, source code and documents are not secrets.
  /(?:^|\/)secrets\/(?:[^/]+\/)*(?:[^/.]+|[^/]+\.(?:txt|json|ya?ml|toml|ini))$/,
]

const EXAMPLE_WORD = '(?:examples?|samples?|templates?|tmpl|tpl|dist|defaults|schema)'
/** `.env.example`, `secrets.example.json` and `example.env`, but neither `example.com.key` nor `.env.example.local`. */
const EXAMPLE = new RegExp(
  String.raw`[._-]${EXAMPLE_WORD}$|(?:^|[._-])${EXAMPLE_WORD}[._-](?:.*\.)?(?:env|json|ya?ml|toml|ini|properties|txt|xml|tfvars)$`,
)
/** A public key, a document, or source code such as `.env.d.ts`. */
const NOT_A_SECRET = /\.(?:pub|md|[cm]?[jt]sx?)$|^public(?:[_-]?key)?\.(?:pem|key)$/
const BACKUP_ENDING = /(?:\.(?:bak|backup|old|orig|save|swp|tmp)|~)$/

/** No file system allows a longer name, and only the last folders of a path say what a file is. */
const EXAMINED_CHARACTERS = 512

/**
 * Whether a file is a secret by its name alone: an environment file, a private key or a file of credentials.
 * Examples such as `.env.example` are not. The path may be relative or absolute, in any case and with either slash.
 */
export function isSecretFile(path: string): boolean {
  const plain = path
    .slice(-EXAMINED_CHARACTERS)
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(BACKUP_ENDING, '')
  const name = plain.slice(plain.lastIndexOf('/') + 1)
  if (EXAMPLE.test(name) || NOT_A_SECRET.test(name)) return false
  return (
    [ENVIRONMENT_FILE, ...KEY_FILES, ...CREDENTIAL_FILES].some((pattern) => pattern.test(name)) ||
    CREDENTIAL_PATHS.some((pattern) => pattern.test(plain))
  )
}

/** Whether a change is to a secret file. A rename counts if either of its names does. */
export function changesSecretFile({ path, oldPath }: { path: string; oldPath?: string | null }): boolean {
  return isSecretFile(path) || (typeof oldPath === 'string' && isSecretFile(oldPath))
}
