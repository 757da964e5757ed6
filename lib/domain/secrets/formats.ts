import { replaceListedKeys } from './rule-set'

export const MASK = '[masked]'

/** A variable or a slot stands for a secret, and tells the reader more than a mask would. */
export function isStandIn(value: string): boolean {
  return (
    value === '' ||
    /^(?:\$[{(]|\$[A-Z_][A-Z\d_]*$|\$[a-z_]+$|\{\{|\{[\w.:]+\}$|<(?:[^\d]*$|.*>|[<(])|%\w+%$|\*+$|\.{3}|…|\[masked)/.test(
      value,
    )
  )
}

// A block that was cut short has no end line, so the body is matched by its alphabet.
const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----)[\s\S]){0,16384}-----END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----|[\s\\rn]{0,8}[\w+/=]{16}[\w+/=\\]*(?:\r?\n[\w+/=\\]+(?=\r?\n|$|["']))*)/g

export function maskPrivateKeys(text: string): string {
  return text.replace(PRIVATE_KEY, MASK)
}

/** A hunk of a diff may begin in the middle of a key. */
const END_OF_KEY =
  /^(?:[ \t]{0,40}[\w+/=]{1,80}\r?\n){1,200}[ \t]{0,40}-----END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/

/** The same as `maskPrivateKeys`, with a mask for each line of a key. */
export function maskKeyLines(text: string): string {
  if (!text.includes('PRIVATE KEY')) return text
  const eachLine = (key: string): string => key.replace(/[^\r\n]+/g, MASK)
  return text.replace(PRIVATE_KEY, eachLine).replace(END_OF_KEY, eachLine)
}

/** Forms that secretlint lacks, and forms that it knows only at their exact length. */
const KNOWN_FORMATS = [
  /agt_[\w-]{20,}/,
  /(?:gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{20,})/,
  /gl(?:pat|rt|dt|ptt)-[\w-]{20,}/,
  /sk-(?:(?:ant|proj|svcacct|admin|or)-[\w-]{20,}|[A-Za-z\d]{20,})/,
  /(?:[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/=]{20,})/,
  /(?:xox[abeoprs]|xapp)-\d[A-Za-z\d-]{10,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /(?:LTAI[A-Za-z\d]{16,20}|AKID[A-Za-z\d]{32})\b/,
  /(?:AIza[\w-]{35,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,})/,
  /(?:npm_|hf_|gsk_|xai-|shpat_|dop_v1_|lin_api_)[A-Za-z\d]{30,}/,
  /(?:pypi-AgE|dckr_pat_|hvs\.)[\w-]{24,}/,
  /SG\.[\w-]{16,}\.[\w-]{16,}/,
  /eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*/,
]
// Starting only where a word does keeps a long word from being scanned once for each of its letters.
const KNOWN_FORMAT = new RegExp(
  String.raw`(?:(?<![\w-])|(?<=\\[nrt]))(?:${KNOWN_FORMATS.map((format) => format.source).join('|')})`,
  'g',
)
const WEBHOOK_URL = /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{20,}/g

export function maskKnownFormats(text: string): string {
  return replaceListedKeys(text.replace(KNOWN_FORMAT, MASK).replace(WEBHOOK_URL, `$1${MASK}`), MASK)
}

/** A password may hold a slash. In `localhost:3000/@scope` and `host:8080/a@b`, what follows the colon is a port. */
const URL_PASSWORD =
  /(:\/\/[^\s:/"'`[]{0,256}:)(?!(?<!(?:sql|postgres|redis|amqp|mongodb)s?:\/\/[^:]{0,256}:)\d{1,5}[/?]|\$\{?\w{1,40}\}?\/|\{\w*\}\/)([^\s"'`]{1,512}?)(?=@(?![^\s/"'`]{0,256}@))/g
/** A token in the place of the user. `git@` and other names are short, or have no digit. */
const URL_TOKEN =
  /(https?:\/\/)((?=[\w.%~+=-]{0,256}\d)[\w.%~+=-]{12,256}|[\w%~+=-]{24,256})(?=(?::(?:x-oauth-basic|\[masked\])?)?@)/g
const URL_KEY = /([?&](?:key|code|auth|jwt|signature|hmac)=)((?=[\w.%~+/=-]{0,256}[\dA-Z])[\w.%~+/=-]{12,})/g

export function maskUrls(text: string): string {
  return text
    .replace(URL_PASSWORD, maskSecondGroup)
    .replace(URL_TOKEN, maskSecondGroup)
    .replace(URL_KEY, maskSecondGroup)
}

const AUTHORIZATION =
  /(authorization\\?["']?[ \t]{0,8}[:=][ \t]{0,8}\\?["']?(?:bearer|basic|token) {1,8})([\w.~+/=-]+)/gi
/** With another scheme or with none, only a value that no sentence would hold is taken for a secret. */
const OTHER_AUTHORIZATION =
  /((?:[Aa]uthorization|AUTHORIZATION)\\?["']?[ \t]{0,8}[:=][ \t]{0,8}\\?["']?(?:[A-Za-z-]{2,20} )?)((?=[\w.~+/=:-]{0,64}\d|[A-Za-z]{20})[\w.~+/=:-]{8,})/g
const BEARER = /(\bbearer {1,8})((?=[\w.~+/=-]{0,64}\d)[\w.~+/=-]{12,})/gi
const COOKIE =
  /(\bcookie: {0,8})(?!(?:samesite|path|domain|max-age)=)([\w.-]{1,64}=[^\s;"'`]+(?:; ?[\w.-]{1,64}=[^\s;"'`]+)*)/gi

/** As in "send an Authorization: Bearer header". */
function isWordOfSentence(value: string): boolean {
  return /^(?:headers?|tokens?|auth|authentication|scheme|is|and|or|in|with|for|to)\.?$/i.test(value)
}

export function maskHeaders(text: string): string {
  return text
    .replace(AUTHORIZATION, (found, before, value) =>
      isWordOfSentence(value) ? found : maskSecondGroup(found, before, value),
    )
    .replace(OTHER_AUTHORIZATION, maskSecondGroup)
    .replace(BEARER, maskSecondGroup)
    .replace(COOKIE, maskSecondGroup)
}

const SQL_PASSWORD =
  /(\b(?:password|identified(?: with \w{1,40})? by)\s{1,40}(?:\\?["']){0,4}?\\?')((?:[^'"\\\n]|''){1,256})(?=\\?["'])/gi
const SQL_STATEMENT = /\b(?:alter|create|set|grant)\s[^;]{0,200}?\b(?:password|identified)\b[^;]{0,400}/gi

/** `ALTER USER a WITH PASSWORD '…'` and `IDENTIFIED BY '…'`, also when a shell's quotes stand around them. */
export function maskSql(text: string): string {
  return text.replace(SQL_STATEMENT, (statement) => statement.replace(SQL_PASSWORD, maskSecondGroup))
}

/** Short flags mean a password only to certain programs: `-p` is also `mkdir -p` and a port. */
const PASSWORD_FLAGS: readonly (readonly [program: string, flag: string])[] = [
  ['curl', String.raw`(?:-[a-zA-Z]{0,6}[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:"']{0,256}:`],
  ['mysql(?:dump|admin|import)?|mariadb(?:-dump)?', '-p'],
  ['sshpass(?= -p)', '-p ?'],
  ['(?:docker|podman|registry|az) login|mongo(?:sh|dump|restore)?', '-p '],
  ['redis-cli', '-a '],
  ['https?|xh', String.raw`(?:-a |--auth[ =])["']?[^\s:"']{0,256}:`],
  ['sqlplus|expdp|impdp', String.raw`\w{1,64}/`],
]
const COMMAND_RULES = PASSWORD_FLAGS.map(([program, flag]) => ({
  command: new RegExp(String.raw`\b(?:${program})[ \t](?:\\\r?\n|"[^"\n]*"|'[^'\n]*'|[^\n;|&])*`, 'g'),
  // What sshpass runs has flags of its own, so there only the first one counts.
  password: new RegExp(
    String.raw`(\s${flag})("[^"\n]+"(?!\w)|'[^'\n]+'(?!\w)|[^\s"';|&]+)`,
    program.startsWith('sshpass') ? '' : 'g',
  ),
}))

export function maskCommands(text: string): string {
  let masked = text
  for (const { command, password } of COMMAND_RULES) {
    masked = masked.replace(command, (found) => found.replace(password, maskSecondGroup))
  }
  return masked
}

function maskSecondGroup(found: string, before: string, value: string): string {
  const quote = /^["']/.exec(value)?.[0] ?? ''
  const secret = quote === '' ? value : value.slice(1, -1)
  return isStandIn(secret) ? found : `${before}${quote}${MASK}${quote}`
}
