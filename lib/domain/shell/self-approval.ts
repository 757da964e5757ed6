import { baseName, isKnownText } from './argument'
import type { ProgramEffect, Stream } from './program'
import type { Argument, SimpleCommand } from './types'

export const PRIVATE_VARIABLES = /^ACTGATE_(TOKEN|DATA)$/

const SUBCOMMANDS = /^(admin|claim|connect|disconnect|hook)$/
/** `actgate`, `actgate@1.2`, `bin/actgate.mjs`, or any script inside the installed package. */
const LAUNCHER = /(^|[\\/:])actgate(@[\w.^~-]*|\.(c?js|mjs|ts|cmd|exe|ps1))?$/i
const PACKAGE_SCRIPT = /(^|[\\/])actgate[\\/]/i
const LAUNCH_IN_TEXT =
  /\bactgate(@[\w.]{0,20}|\.\w{2,3})?[\s'"`,[\]\\]{1,20}(admin|claim|connect|disconnect|hook|undo)\b/i
const STARTS_PROCESS = /\b(system|exec\w{0,8}|spawn\w{0,4}|subprocess|popen|child_process|qx|shell_exec)\b/i
const PRIVATE_IN_TEXT =
  /(\.config|\.local\W{1,6}(share|state)|Application\W{1,3}Support|AppData\W{1,6}(Roaming|Local)|APPDATA%?)[\\/'", ]{1,6}actgate(?![\w.-])|\bACTGATE_(TOKEN|DATA)\b/i

const ENVIRONMENT_LOOKUP = /\benv(iron)?\W{1,3}ACTGATE_(TOKEN|DATA)\b/i

/** Their arguments are messages and names, never code. */
const TAKES_PROSE = new Set(['git', 'gh', 'glab', 'apply_patch', 'applypatch', 'sed'])
/** They run their arguments as a command line. */
const TAKES_COMMAND_LINE =
  /^(eval|ssh|su|script|watch|tmux|screen|expect|trap|alias|parallel|at|fish|pwsh|powershell|cmd)$/

/** The words with which one command launches Actgate's own administration or names its secrets. */
export function findSelfApproval(
  words: readonly Argument[],
  input: Stream,
  programEffect: ProgramEffect,
  dataFolder: string | undefined,
): string | null {
  const texts = words.map((word) => word.text)
  const program = baseName(texts[0] ?? '')
  if (program === 'printenv') return texts.find((text) => PRIVATE_VARIABLES.test(text)) ?? null
  const readsEnvironment = input.environment ? /ACTGATE(?!_(URL|MODE|RUN))\w*/i : ENVIRONMENT_LOOKUP
  if (input.environment || /^(jq|gojq|yq|[gmn]?awk)$/.test(program)) {
    const found = readsEnvironment.exec(texts.join(' '))
    if (found) return found[0]
  }
  if (!programEffect.unknown || TAKES_PROSE.has(program)) return null
  const launch = findLaunch(texts)
  if (launch) return launch
  const code = [...texts, input.text ?? ''].join(' ')
  if (dataFolder && namesFolder(code, dataFolder)) return dataFolder
  const runsText =
    TAKES_COMMAND_LINE.test(program) || (texts[1] === '-c' && program === 'npx') || STARTS_PROCESS.test(code)
  return ((runsText ? LAUNCH_IN_TEXT.exec(code) : null) ?? PRIVATE_IN_TEXT.exec(code))?.[0] ?? null
}

/** For text that could not be parsed, where a mention cannot be told from a launch. */
export function findSelfApprovalInText(text: string): string | null {
  return (LAUNCH_IN_TEXT.exec(text) ?? PRIVATE_IN_TEXT.exec(text))?.[0] ?? null
}

/** Whether code holds the folder as a whole path, or as the start of one. */
function namesFolder(code: string, folder: string): boolean {
  const escaped = folder.replace(/[^\w/]/g, '\\$&')
  return code.includes(folder) && new RegExp(`(?<![\\w./\\uFDD0\\uFDD1-])${escaped}(?![\\w.-])`).test(code)
}

/** The arguments of `actgate undo`, if that is what a command runs. */
export function undoArguments({ words, effect }: SimpleCommand): string[] | null {
  const texts = words.map(({ text }) => text)
  if (effect !== 'unknown' || TAKES_PROSE.has(baseName(texts[0] ?? ''))) return null
  const launcher = texts.findIndex((text) => LAUNCHER.test(text) || isPackageScript(text))
  const rest = launcher < 0 ? [] : texts.slice(launcher + 1)
  const subcommand = rest.findIndex((text) => !text.startsWith('-'))
  return rest[subcommand] === 'undo' ? rest.slice(subcommand + 1) : null
}

function isPackageScript(text: string): boolean {
  return PACKAGE_SCRIPT.test(text) && /\.[cm]?js$/.test(text)
}

function findLaunch(texts: readonly string[]): string | null {
  let launcher: string | null = null
  for (const [index, text] of texts.entries()) {
    const isProgram = launcher !== null && (launcher === texts[0] || /^(npx|bunx)$/.test(texts[0] ?? ''))
    if (launcher && (SUBCOMMANDS.test(text) || (isProgram && !isKnownText(text))))
      return `${launcher} ${text}`
    // `$(which actgate) admin` and `"$CLI" admin user add` hide the name, but not what follows it.
    const isHidden = index === 0 && !isKnownText(text) && !text.includes('/')
    if (isHidden && SUBCOMMANDS.test(texts[1] ?? '')) return `${text} ${texts[1]}`
    if (LAUNCHER.test(text) || isPackageScript(text)) launcher = text
    else if (!text.startsWith('-')) launcher = null
  }
  return null
}
