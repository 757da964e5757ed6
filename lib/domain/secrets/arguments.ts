// Secrets that only their place in a command gives away, such as the last word of `aws configure set token X`.
import { isActgateError } from '../errors'
import { baseName, isKnownText } from '../shell/argument'
import { classifyCommand } from '../shell/classify'
import type { Classification, SimpleCommand } from '../shell/types'
import { isSecretField } from './assignments'
import { isSecretFile } from './files'
import { isStandIn, MASK } from './formats'

interface Secret {
  value: string
  /** The text that stands before it in the command. */
  after: string
}

/** For the commands that fit a pattern, the flags whose value is a secret. */
const SECRET_FLAGS: readonly (readonly [command: RegExp, flags: RegExp])[] = [
  [/^(gh|glab) (secret|variable) set /, /^(-b|--body|-v|--value)$/],
  [/^az keyvault secret set |^aws ssm put-parameter /, /^--value$/],
  [/^aws /, /^--secret-(string|binary)$/],
  [
    /^(twine|helm|oras|crane|cf|oc|skopeo|buildah|nerdctl) .*\b(login|upload)\b|^(influx|cqlsh|cypher-shell) /,
    /^-p$/,
  ],
  [/^(zip|unzip|sqlcmd|bcp|mosquitto_[ps]ub) /, /^-P$/],
  [/^ldap\w+ |^security add-\w+-password /, /^-w$/],
  [/^ssh-keygen /, /^-[NP]$/],
  [/^openssl (enc|aes\S*) |^(dotnet )?nuget push /, /^-[kK]$/],
  [/^(keytool|jarsigner) /, /^-(src|dest)?(store|key)pass$/],
]

/** Commands whose last word is a secret. */
const ENDS_IN_SECRET =
  /^((cargo|vault) login( -\S+=\S+)*|ngrok (config add-)?authtoken|redis-cli .*\b[Aa][Uu][Tt][Hh]( \S+)?|htpasswd -\w*b\w* .+|openssl passwd.*|poetry config (pypi-token\S+|http-basic\S+ \S+)|rabbitmqctl (add_user|change_password) \S+) [^-]\S*$/

/** Commands that read a secret from their input. */
const READS_SECRET =
  /--(password|token|passphrase|secret|key)-(stdin|fd)\b|--with-(token|api-key)\b|^(chpasswd|passwd|htpasswd -\w*i|sudo -\w*S|pass insert|(cargo|vault) login)| secrets? (set|put|create|versions add)\b| env add /

/** Programs that hand their input on. */
const FILTERS = /^(cat|tee|base64|tr|xxd|head|cut|dd|sponge|envsubst|sudo)$/

/** Commands that take a setting's name and then its value. */
const SETS_VALUE = /\b(config|configure|set|setx|env:set|user-secrets)\b/
/** In these, every `name=value` is a secret, whatever the name. */
const STORES_SECRETS = /^(kubectl|oc) .*create secret |^vault (kv put|write) | secrets set /

const QUOTING = /['"\\]/g
const LONGEST_COMMAND = 32_000
const MOST_PARSED_LINES = 200

/** A command can hold such a secret only if it has one of these words. */
export const SECRET_ARGUMENT_HINT =
  /-stdin|-fd\b|--with-|secret|login|passw|pass\b|config|\bset\b|upload|sudo|zip|ldap|ssh-keygen|openssl|nuget|redis-cli|rabbitmq|vault|sqlcmd|env\b|credential|token|\.pem|\.key|rc\b|influx|cqlsh|put-param/i

/** Masks the secrets among the words of a shell command. */
export function maskArguments(command: string): string {
  if (command.length > LONGEST_COMMAND) return maskArgumentsInLines(command)
  return secretsOf(command).reduce(withoutSecret, command)
}

const COMMAND_IN_TEXT =
  /\b(?:(?:echo|printf) [^\n`|]{1,500}\| ?\w|(?:aws|npm|yarn|pnpm|git|gh|az|poetry|kubectl|vault|cargo|dotnet) (?:config|secret|login|keyvault|create secret|user-secrets))[^\n`]{1,1500}/g

/** The same for commands that a plan, a message or a script quotes. */
export function maskArgumentsInLines(text: string): string {
  let parsed = 0
  return text.replace(COMMAND_IN_TEXT, (command) => {
    parsed += 1
    return parsed <= MOST_PARSED_LINES ? secretsOf(command).reduce(withoutSecret, command) : command
  })
}

function secretsOf(source: string): Secret[] {
  let classification: Classification
  try {
    classification = classifyCommand(source)
  } catch (error) {
    if (isActgateError(error)) return []
    throw error
  }
  const { commands } = classification
  const secrets = commands.flatMap((command, index) => [
    ...secretsInWords(command),
    ...(READS_SECRET.test(lineOf(command)) ? textGivenTo(commands, index) : []),
    ...(command.files?.some(isSecretFile) ? textWrittenBy(commands, index) : []),
  ])
  return secrets.filter(({ value }) => isKnownText(value) && !isStandIn(value) && !value.includes(MASK))
}

function lineOf({ words }: SimpleCommand): string {
  return words.map(({ text }, index) => (index === 0 ? baseName(text) : text.replace(/\s/g, '_'))).join(' ')
}

function secretsInWords(command: SimpleCommand): Secret[] {
  const line = lineOf(command)
  const words = command.words.map(({ text }) => text)
  const flags = SECRET_FLAGS.find(([pattern]) => pattern.test(line))?.[1]
  const setsValue = SETS_VALUE.test(words.slice(0, 4).join(' ')) || / config(ure)? set /.test(line)
  const storesSecrets = STORES_SECRETS.test(line)
  const endsInSecret = ENDS_IN_SECRET.test(line)
  return words.flatMap((value, index) => {
    const after = words[index - 1] ?? ''
    const [, name = '', assigned = ''] = /^(?:--from-literal=)?([^=\s]+)=(.+)$/s.exec(value) ?? []
    const isStored = storesSecrets && /^(--from-literal=|[^-])/.test(value) && !assigned.startsWith('@')
    if (name && (isStored || flags?.test(name))) return { value: assigned, after: name }
    if (value.startsWith('pass:') && line.startsWith('openssl '))
      return { value: value.slice(5), after: 'pass:' }
    const isNamed = (setsValue || /^--\w/.test(after)) && !/^-/.test(value) && isSecretSetting(after, value)
    const isLast = endsInSecret && index === words.length - 1
    return isNamed || isLast || flags?.test(after) ? { value, after } : []
  })
}

/** In `gh secret set NAME` the word `secret` is a subcommand, and in `--secret id=a` the value only names one. */
function isSecretSetting(name: string, value: string): boolean {
  return (
    !/^-*(secrets?|credentials?)$/.test(name) &&
    !/^(set|get|list)$/.test(value) &&
    isSecretField(`--${name}`, value)
  )
}

function linesOf(text: string): Secret[] {
  return text.split(/\r?\n|\\n/).flatMap((line) => {
    const [, after = '', value = line] =
      /^\s*[+-]?\s*(?:export )?("?[\w./:-]+"?\s*[=:]\s*)(.*)$/.exec(line) ?? []
    const isStructure = /^\s*(#|\*\*\*|@@|%s$|[[\]{}]*,?\s*$)/.test(value)
    return isStructure ? [] : { value: value.trim(), after }
  })
}

/** What a command reads: a here-document, or the words of the `echo` or `printf` that is piped into it. */
function inputOf(commands: readonly SimpleCommand[], index: number): string {
  const { input } = commands[index] as SimpleCommand
  if (input !== undefined || index === 0) return input ?? ''
  const [program = '', ...args] = (commands[index - 1] as SimpleCommand).words.map(({ text }) => text)
  if (/^(echo|printf)$/.test(program)) return args.at(-1) ?? ''
  return FILTERS.test(program) ? inputOf(commands, index - 1) : ''
}

function textGivenTo(commands: readonly SimpleCommand[], index: number): Secret[] {
  return inputOf(commands, index)
    .split(/\r?\n|\\n/)
    .map((line) => ({ value: line.trim(), after: '' }))
}

/** The text that a command puts into a secret file such as `.env`. What it gives to `psql` is a command, and stays. */
function textWrittenBy(commands: readonly SimpleCommand[], index: number): Secret[] {
  const [program = '', ...args] = (commands[index] as SimpleCommand).words.map(({ text }) => text)
  if (program === 'sed') {
    return args.flatMap((script) => linesOf(/^s(\W).*?\1(.+)\1\w*$/s.exec(script)?.[2] ?? ''))
  }
  if (/^(echo|printf)$/.test(program)) return args.filter((text) => !/^-[neE]+$/.test(text)).flatMap(linesOf)
  return FILTERS.test(program) ? linesOf(inputOf(commands, index)) : []
}

/**
 * Finds the value in the command as it was typed, where quotes and backslashes may stand between its characters. A short
 * or plain value, such as `postgres`, may be an ordinary word elsewhere in the command, so only one place is masked.
 */
function withoutSecret(command: string, { value, after }: Secret): string {
  const places = placesOf(value, command)
  const isPlain = value.length < 8 || /^[A-Za-z ]+$/.test(value)
  const found = command.indexOf(after)
  // If it is not after its name, the value was put in a variable earlier.
  const named = places.find(([start]) => found >= 0 && start >= found + after.length)
  const masked = isPlain ? [named ?? places[0]].filter((place) => place !== undefined) : places
  return masked.reduceRight((text, [start, end]) => text.slice(0, start) + MASK + text.slice(end), command)
}

/** Where each occurrence of a value starts and ends, if quotes and backslashes are not counted. */
function placesOf(value: string, command: string): [start: number, end: number][] {
  const wanted = value.replace(QUOTING, '')
  const bare = command.replace(QUOTING, '')
  if (wanted === '' || !bare.includes(wanted)) return []
  const positions = [...command.matchAll(/[^'"\\]/g)].map(({ index }) => index)
  const places: [number, number][] = []
  for (let at = bare.indexOf(wanted); at >= 0; at = bare.indexOf(wanted, at + wanted.length)) {
    const [start = 0, last = 0] = [positions[at], positions[at + wanted.length - 1]]
    if (!/[A-Za-z\d]/.test(`${command[start - 1] ?? ''}${command[last + 1] ?? ''}`))
      places.push([start, last + 1])
  }
  return places
}
