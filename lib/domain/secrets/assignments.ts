import { isStandIn, MASK } from './formats'

const SECRET_NAME =
  /(?:pass(?:word|wd|phrase)|(?:^|[_.-])pass|[_.-]pwd|secret|token|credentials?|_auth|(?:api|access|secret|private|signing|encryption|master|account|license|app|auth)[_-]?key|secret_key_base|^sig|amz-signature|密[码碼钥鑰]|口令)$/i
const PAGING_NAME = /(?:page|next|continuation|cancell?ation)[_-]?token$/i
const ASSIGNMENT =
  /(?<![\w.-])([\w.-]+|密[码碼钥鑰]|口令)(\\?["']?[ \t]{0,16}(?::=|=>|[=:：])[ \t]{0,16}|[ \t]{1,16})/g
const QUOTED_VALUE = /\\"([^"\\\n]*)\\"|"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'/y
const BARE_VALUE = /[^\s"'`;&|,\\\u3000-\u9FFF\uFF00-\uFFEF]+/y
const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|no|string|str|number|boolean|required|optional|include|omit|same-origin|write|read|inherit)$/i
const PATH = /^(?:\.{1,2}|~)\/|^\/[a-z]+\/|^(?:[a-z\d_.-]{1,80}\/){1,20}[\w.-]{1,80}\.[a-z]{1,5}$/
/** What follows a flag that a sentence only names: "add a --token flag". */
const WORD_AFTER_FLAG =
  /^(?:(?:flag|option|arg|argument|param|parameter|value)s?|switch|support|and|or|an?|the|i[fnst]|are|was|to|for|as|with|when|that|which|so|from|on|instead)[.:)]?$/i
const EXPRESSION = /^[A-Za-z_$][\w$.?!]*[([<]|^[A-Za-z_$][A-Za-z_$?]*\.[A-Za-z_]|^[([{=>!*@/-]/

/** Whether a field of structured data holds a secret, going by its name. */
export function isSecretField(name: string, value: string): boolean {
  return isSecretName(name) && couldBeSecret(value)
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
    if (!isSecret || !couldBeSecret(value.text)) continue
    masked += text.slice(copied, value.start) + MASK
    copied = end
  }
  return masked + text.slice(copied)
}

function isSecretName(name: string): boolean {
  const ending = name.slice(-40)
  return SECRET_NAME.test(ending) && !PAGING_NAME.test(ending) && !name.startsWith('--no-')
}

function couldBeSecret(value: string): boolean {
  return !isStandIn(value) && !KEYWORD.test(value) && !PATH.test(value)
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
  if (name.startsWith('--')) return !/^[->]/.test(value) && !WORD_AFTER_FLAG.test(value)
  if (operator === '=' && name === name.toUpperCase()) return !value.startsWith('=')
  if (EXPRESSION.test(value)) return false
  const isWord = /^[A-Za-z_]+[)\]}.:?]*$/.test(value)
  if (!isWord) return value.length >= 4
  const namesVariable = /pass|pwd|secret.|.secret|token|key/i.test(value) || /[)\]}]$/.test(value)
  if (operator === '=') return !namesVariable
  return isAlone && operator.includes(':') && !namesVariable && /pass|secret/i.test(name)
}
