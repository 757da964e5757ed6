import { words } from '../argument'
import { flagTable } from '../options'
import type { Argument } from '../types'
import { matchesWildcards } from '../wildcards'
import { operandPositions, readFlags } from './flags'
import { REMOTE_COMMANDS, type RemoteCommand } from './remote-commands'
import { certain, type Hazard } from './types'

/** Each subcommand is a list of words, and each word a list of the patterns that it may fit. */
type Subcommand = string[][]

const BY_PROGRAM = new Map<string, (RemoteCommand & { forms: Subcommand[] })[]>()
for (const command of REMOTE_COMMANDS) {
  const forms = command.subcommands.split(',').map((form) => words(form).map((word) => word.split('|')))
  for (const program of words(command.programs)) {
    BY_PROGRAM.set(program, [...(BY_PROGRAM.get(program) ?? []), { ...command, forms }])
  }
}

const DRY_RUN = /^--dry-?run(=(true|client|server))?$/
const NO_DRY_RUN = /^--no-dry-run$|^--dry-?run=(false|none)$/
const NAMES_PART = /^(-pl|--projects|-rf|--exclude-task|--tests|-C|--directory|--dir|--filter)$/
const HELP = /^(-h|--?help|help)$/
const API_FLAGS = flagTable(
  '-X= --method= -f= -F= --field= --raw-field= --input= -H= --header= -q= --jq= -t=',
)

export function hasRemoteCommands(program: string): boolean {
  return BY_PROGRAM.has(program)
}

/** What a command changes on a code host, in a package registry or in a running system. */
export function remoteHazards(program: string, args: readonly Argument[]): Hazard[] {
  const commands = BY_PROGRAM.get(program)
  if (!commands) return []
  // In `mvn verify -pl deploy`, the last word names a module.
  const texts = args
    .map(({ text }) => text)
    .filter((_text, index) => !NAMES_PART.test(args[index - 1]?.text ?? ''))
  const has = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text))
  const asksForHelp =
    HELP.test(texts.at(-1) ?? '') && (texts.length === 1 || texts.at(-1) !== 'help' || program === 'aws')
  const namesTopic = texts[0] === 'help' && /^(gcloud|az|doctl)$/.test(program)
  if (asksForHelp || namesTopic || has(/^--?help$/) || /^(-v|-V|--version)$/.test(texts.join(' '))) return []
  const isTurnedOff = texts.some((text, index) => DRY_RUN.test(text) && texts[index + 1] === 'false')
  // npm keeps a flag before `--` for itself, and runs the script without it.
  const isScript = program === 'npm' && has(/^run(-script)?$/)
  const isDryRun = texts.some(
    (text, index) => DRY_RUN.test(text) && (!isScript || texts.slice(0, index).includes('--')),
  )
  if (isDryRun && !has(NO_DRY_RUN) && !isTurnedOff) return []
  if (/^(gh|glab)$/.test(program) && texts[0] === 'api') return apiHazards(args.slice(1))
  const found = commands.find(
    ({ forms, trial, onlyWith }) =>
      forms.some((form) => startsWith(args, form, 0)) &&
      !(trial && has(trial)) &&
      (!onlyWith || has(onlyWith)),
  )
  return found ? [certain(found.action)] : []
}

function startsWith(args: readonly Argument[], [choices, ...rest]: Subcommand, start: number): boolean {
  if (!choices) return true
  const positions = operandPositions(args, start)
  if (choices[0] === '(none)')
    return positions.every((position) => /^--(token|scope)$/.test(args[position - 1]?.text ?? ''))
  return positions.some(
    (position) =>
      choices.some((choice) => matchesWildcards(choice, args[position]?.text ?? '')) &&
      startsWith(args, rest, position + 1),
  )
}

/** `gh api` can do all that the other subcommands do. */
function apiHazards(args: readonly Argument[]): Hazard[] {
  const options = readFlags(args, API_FLAGS)
  const fields = options.values('-f -F --field --raw-field --input').map(({ text }) => text)
  const method =
    options.values('-X --method').at(-1)?.text.toUpperCase() ?? (fields.length > 0 ? 'POST' : 'GET')
  const path = options.operands[0]?.text ?? ''
  if (method === 'GET') return []
  const mergesByQuery =
    path === 'graphql' && /\b(mergePullRequest|mergeBranch|enablePullRequestAutoMerge)\b/.test(fields.join())
  if (mergesByQuery || /\/merges?\/?(\?|$)/.test(path)) return [certain('merge')]
  if (/\/releases(\/(?!generate-notes)|$)/.test(path)) return [certain('publish')]
  const changesRef = /\/git\/refs\/|\/branches\//.test(path)
  const deletesRepository = method === 'DELETE' && /^\/?(repos\/[^/]+|projects)\/[^/]+\/?$/.test(path)
  return changesRef || deletesRepository ? [certain('rewrite_history')] : []
}
