import { isStandIn, MASK } from './formats'

const SECRET_NAME =
  /(?:pass(?:word|wd|phrase)|(?:^|[_.-])pass|[_.-]pwd|secret|token|credentials?|_auth|(?:api|access|secret|private|signing|encryption|master|account|license|app|auth)[_-]?key|secret_key_base|^sig|amz-signature|密[码碼钥鑰]|口令)$/i
/** `STRIPE_KEY` holds a secret and `CACHE_KEY` does not, so with such a name the value has to look like one too. */
const KEY_NAME = /(?:[_.-](?:key|pat|dsn|salt|pw)|[a-z]Key|^KEY)$/i
const PLAIN_KEY_NAME =
  /(?:cache|sort|primary|foreign|partition|public|pub|idempotency|object|row|hash|lookup|query|i18n|message|project|issue|routing|host|gpg)[_.-]?key$/i
/** With these names, most values are not secret, so only a long run of letters and digits counts. */
const DOUBTFUL_NAME = /(?:(?:s3|storage)[_.-]?key|^KEY)$/i
const LONG_RANDOM_VALUE = /^(?=.*\d)(?=.*[A-Za-z])[A-Za-z\d+/=]{24,}$/
/** `API_KEY_PROD` and `GITHUB_TOKEN_2` hold what their names would without this ending. */
const VARIANT =
  /(?:[_.-](?:v?\d{1,2}|prod|production|dev|development|stage|staging|test|live|local|ci|qa|old|new|previous|backup|primary|secondary|ro|rw|value|b64|base64)){1,3}$/i
const RANDOM_VALUE =
  /^(?=.*\d)(?=.*[A-Za-z])[\w+/=.~!@#%^*$&-]{10,}$|^(?=.*[a-z][A-Z].*[a-z][A-Z].*[a-z][A-Z])[A-Za-z+/=]{20,}$/
const PASSWORD_NAME = /(?:pass(?:word|wd|phrase)?|pwd|密[码碼]|口令)$/i
const PAGING_NAME = /(?:page|next|continuation|cancell?ation)[_-]?token$/i
const ASSIGNMENT =
  /(?<![\w.-])([\w.-]+|密[码碼钥鑰]|口令)(\\?["']?[ \t]{0,16}(?::=|=>|[=:：])[ \t]{0,16}|[ \t]{1,16})/g
const QUOTED_VALUE = /\\"([^"\\\n]*)\\"|"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'/y
const BARE_VALUE = /[^\s"'`;&|,\\\u3000-\u9FFF\uFF00-\uFFEF]+/y
const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|no|string|str|number|boolean|required|optional|include|omit|same-origin|write|read|inherit|on|off|empty|unset|missing|invalid|valid|expired|enabled|disabled|unchanged|changed|rotated|revoked|hashed|encrypted|hidden|redacted|removed|stored|reset|unknown|todo|tbd|n\/a|[hrep]s(?:256|384|512)|sha-?\d{1,3}|ed25519|oauth2|base64)$/i
/** A duration, a size, a share, a version or a date. */
const MEASURE =
  /^[~<>]?(?:\d{1,6}(?:\.\d{1,3})?-?(?:ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?|months?|y|years?|[kmg]i?b?|bits?|bytes?|chars?|characters?|digits?|tokens?|x|%)){1,3}$|^v?\d{1,3}(?:\.\d{1,3}){1,2}$|^\d{4}-\d\d-\d\d$|^\d{1,4}[-/]\d{1,4}$|^\de\d{1,2}$|^P(?:T?\d{1,3}[YMWDHS]){1,3}$/i
const PATH = /^(?:\.{1,2}|~)\/|^\/[a-z]+\/|^(?:[a-z\d_.-]{1,80}\/){1,20}[\w.-]{1,80}\.[a-z]{1,5}$/
/** What follows a flag that a sentence only names: "add a --token flag". */
const WORD_AFTER_FLAG =
  /^(?:(?:flag|option|arg|argument|param|parameter|value)s?|switch|support|and|or|an?|the|i[fnst]|are|was|to|for|as|with|when|that|which|so|from|on|instead)[.:)]?$/i
const EXPRESSION = /^[A-Za-z_$][\w$.?!]*[([<]|^[A-Za-z_$][A-Za-z_$?]*\.[A-Za-z_]|^[([{=>!*@/-]/

/** Whether a field of structured data holds a secret, going by its name. */
export function isSecretField(name: string, value: string): boolean {
  return isSecretName(name) && couldBeSecret(name, value)
}

/** Masks the values in `NAME=value`, `"name": "value"`, `name: value` and `--name value`. */
export function maskAssignments(text: string): string {
  let masked = ''
  let copied = 0
  let examined = 0
  for (const match of text.matchAll(ASSIGNMENT)) {
    const [whole, name = '', operator = ''] = match
    if (match.index < examined || !isSecretName(name)) continue
    if (operator.trim() === '' && !name.startsWith('--')) continue
    const start = match.index + whole.length
    const value = valueAt(text, start)
    if (!value) continue
    const end = value.start + value.text.length
    examined = end
    const isSecret =
      value.start > start || isBareSecret(name, operator, value.text, standsAlone(text, match.index, end))
    if (!isSecret || !couldBeSecret(name, value.text)) continue
    masked += text.slice(copied, value.start) + MASK
    copied = end
  }
  return masked + text.slice(copied)
}

function endingOf(name: string): string {
  return name.slice(-60).replace(VARIANT, '')
}

function isSecretName(name: string): boolean {
  const ending = endingOf(name)
  const isKey = KEY_NAME.test(ending) && !PLAIN_KEY_NAME.test(ending)
  return (isKey || SECRET_NAME.test(ending)) && !PAGING_NAME.test(ending) && !name.startsWith('--no-')
}

function couldBeSecret(name: string, value: string): boolean {
  const ending = endingOf(name)
  // A sentence may end right after the value.
  const plain = value.slice(0, 200).replace(/[.)!?*]{1,4}$/, '')
  // A mask must never hide a command that the shell would run.
  if (isStandIn(value) || /\$\((?:.*\)|.*\s|$)|`(?:.*`|.*\s|$)/s.test(value.slice(0, 2000))) return false
  if (KEYWORD.test(plain) || MEASURE.test(plain) || PATH.test(value)) return false
  if (!SECRET_NAME.test(ending))
    return (DOUBTFUL_NAME.test(ending) ? LONG_RANDOM_VALUE : RANDOM_VALUE).test(plain)
  // A label or a message, such as "Forgot your password?".
  if (/ (?:password|token|secret|key)s?\b|^(?:password|token|secret) /i.test(plain)) return false
  // People do choose `123456` and `postgres` as passwords. No token is a small number or a short word.
  if (PASSWORD_NAME.test(ending)) return !/^\d{1,3}$/.test(plain)
  if (/^-?\d[\d_]{0,11}$/.test(plain)) return false
  const isShortWord = /^(?:[A-Z]?[a-z]{1,10}|[A-Z]{1,10})$/.test(plain) && !/secret|pass/i.test(plain)
  return !(isShortWord && /token$/i.test(ending) && !name.startsWith('--'))
}

function valueAt(text: string, start: number): { start: number; text: string } | null {
  QUOTED_VALUE.lastIndex = start
  const quoted = QUOTED_VALUE.exec(text)
  if (quoted) {
    const [, escaped, double, single] = quoted
    return { start: start + (escaped === undefined ? 1 : 2), text: escaped ?? double ?? single ?? '' }
  }
  BARE_VALUE.lastIndex = start
  const bare = BARE_VALUE.exec(text)
  return bare && { start, text: bare[0] }
}

/** A setting in a YAML or INI file has its line to itself, which words in a sentence do not. */
function standsAlone(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 80), start)
  return /(?:^|\n)[ \t-]*$/.test(before) && /^(?:\r?\n|$| +#)/.test(text.slice(end, end + 8))
}

/** Without quotes, a value may as well be code (`token = getToken()`) or prose (`the token: it expires`). */
function isBareSecret(name: string, operator: string, value: string, isAlone: boolean): boolean {
  if (name.startsWith('--')) return !/^[->]|^(?:id|type)=/.test(value) && !WORD_AFTER_FLAG.test(value)
  if (operator === '=' && name === name.toUpperCase()) return !value.startsWith('=')
  if (EXPRESSION.test(value)) return false
  // In "tests pass: 1234", the name is a verb.
  if (/^pass$/i.test(name) && operator.includes(':') && !isAlone && /^\d+\.?$/.test(value)) return false
  const isWord =
    /^[A-Za-z_]+[)\]}.:?]*$/.test(value) || (operator.includes(':') && /^[a-z]+-[a-z]+[).?]*$/.test(value))
  if (!isWord) return value.length >= 4
  const namesVariable = /pass|pwd|secret.|.secret|token|key/i.test(value) || /[)\]}]$/.test(value)
  if (operator === '=') return !namesVariable
  return isAlone && operator.includes(':') && !namesVariable && /pass|secret/i.test(name)
}
