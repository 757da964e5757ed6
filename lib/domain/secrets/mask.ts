import { maskArguments, maskArgumentsInLines, SECRET_ARGUMENT_HINT } from './arguments'
import { isSecretField, maskAssignments } from './assignments'
import {
  MASK,
  maskCommands,
  maskHeaders,
  maskKnownFormats,
  maskPrivateKeys,
  maskSql,
  maskUrls,
} from './formats'
import { maskNearTellingWords } from './nearby'

export { MASK }

/** Each masker runs only when its cheap hint is found, so that an ordinary command costs a few scans. */
const MASKERS: readonly (readonly [hint: RegExp, mask: (text: string) => string])[] = [
  [/PRIVATE KEY/, maskPrivateKeys],
  [/[\w.-]{20}|hooks\.slack|\/webhooks\//, maskKnownFormats],
  [/:\/\/|[?&]\w{3,9}=/, maskUrls],
  [/bearer|authorization|cookie/i, maskHeaders],
  [/curl|mysql|mariadb|sshpass|redis-cli|login|mongo|https? |xh |sqlplus|pdp /, maskCommands],
  [/password|identified/i, maskSql],
  [/config|secret|login|-stdin|--with-|passwd|sudo -/, maskArgumentsInLines],
  [/pass|pw|secret|token|key|credential|auth|sig|_pat|dsn|salt|密[码碼钥鑰]|口令/i, maskAssignments],
  [/pass|pwd|secret|token|key|credential|密[码碼钥鑰]/i, maskNearTellingWords],
]

/** Replaces the secrets in a command or a message. Masking twice changes nothing more. */
export function maskSecrets(text: string): string {
  let masked = text
  for (const [hint, mask] of MASKERS) {
    if (hint.test(masked)) masked = mask(masked)
  }
  return masked
}

/** The same for text that is known to be a shell command, where a word's place can give it away too. */
export function maskCommand(command: string): string {
  return maskSecrets(SECRET_ARGUMENT_HINT.test(command) ? maskArguments(command) : command)
}

/** A copy of a JSON value with every string masked, and the values of keys such as `password` replaced. */
export function maskDeep<Value>(value: Value): Value {
  return maskValue(value, '') as Value
}

function maskValue(value: unknown, key: string): unknown {
  if (typeof value === 'string' && key === 'command') return maskCommand(value)
  if (typeof value === 'string') return isSecretField(key, value) ? MASK : maskSecrets(value)
  if (Array.isArray(value))
    return value.map((item, index) => maskValue(item, flagOf(value[index - 1]) ?? key))
  if (value === null || typeof value !== 'object' || value instanceof Date) return value
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [maskSecrets(name), maskValue(item, name)]),
  )
}

/** In an argument list, a flag names the item after it. */
function flagOf(item: unknown): string | undefined {
  return typeof item === 'string' && /^--[\w-]+$/.test(item) ? item : undefined
}
