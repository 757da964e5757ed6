import { parse } from 'unbash'
import { SHELL_TEXT } from '@/lib/i18n/catalogs/shell'
import { localize } from '@/lib/i18n/translate'
import { ActgateError } from '../errors'
import { LIMITS } from '../limits'
import { MARKERS } from './argument'
import { startingDirectory } from './private-paths'
import { ANY_TEXT } from './program'
import { findSelfApprovalInText } from './self-approval'
import { setParameters } from './syntax/command'
import { Environment } from './syntax/environment'
import { Findings, OutOfBudget, tooDeep } from './syntax/findings'
import { runFunction, runScript } from './syntax/walk'
import type { Classification, Surroundings } from './types'

const BASE_BUDGET = 250_000
const BUDGET_PER_CHARACTER = 8

/**
 * Works out what a shell command would do, without running it. Throws `too_large` past the limits, and never throws otherwise.
 *
 * 1. The command is parsed as Bash.
 * 2. The "walk" (`syntax/walk.ts`) visits the syntax tree in the order of execution, tracking variables and the working
 *    folder.
 * 3. Each word is expanded (`syntax/expand.ts`). A part that only running the command would show becomes a "marker", which is
 *    a reserved character that stands for a number, a name or any text (`argument.ts`).
 * 4. Each program is looked up in `programs/`, whose entry says what the program writes, prints and starts. Commands that a
 *    wrapper or `sh -c` starts are walked too. `hazards/` finds the actions that may be impossible to undo.
 * 5. The effect is `unknown` if any part was not understood. Otherwise it is `write` if a path is written, and `read` if not.
 *
 * The walk cannot know which branch of an `if` or `||` runs, so it visits every branch. A variable that differs between
 * branches gets a marker that covers all its values, and a loop is walked until those values stop changing. The walk has a
 * budget of work in proportion to the command's length, and a command that exceeds it is `unknown`.
 */
export function classifyCommand(command: string, surroundings: Surroundings = {}): Classification {
  checkSize(command)
  checkSubstitutionDepth(command)
  const source = withoutWindowsLineEnds(command)
  const findings = new Findings(surroundings, BASE_BUDGET + BUDGET_PER_CHARACTER * source.length)
  if (MARKERS.test(source) || source.includes('\0')) findings.unparsable('characters that no command holds')
  try {
    walkSource(source, findings, startingDirectory(surroundings))
  } catch (error) {
    // The parser is recursive, so nesting that escapes its own depth limit shows up as a stack overflow.
    if (error instanceof RangeError) throw tooDeep()
    if (!(error instanceof OutOfBudget)) throw error
    findings.unparsable('more expansions and loop rounds than can be followed')
  }
  const { commands, unknownSyntax } = findings
  const writes = [...new Map(findings.writes.map((write) => [JSON.stringify(write), write])).values()]
  const selfApproval = findings.selfApproval ?? (findings.partlyRead ? findSelfApprovalInText(source) : null)
  const unknown = unknownSyntax.length > 0 || commands.some((each) => each.effect === 'unknown')
  const known = writes.length > 0 ? 'write' : 'read'
  return { effect: unknown ? 'unknown' : known, writes, commands, unknownSyntax, selfApproval }
}

function checkSize(command: string): void {
  const limit = LIMITS.commandBytes
  const mayExceed = command.length * 3 > limit
  if (command.length > limit || (mayExceed && new TextEncoder().encode(command).length > limit)) {
    throw new ActgateError('too_large', localize(SHELL_TEXT, 'tooLarge'), { limit })
  }
}

/** The parser rescans an unclosed `$(` for each one around it, which would take seconds before it gave up. */
function checkSubstitutionDepth(command: string): void {
  let depth = 0
  for (const [token] of command.matchAll(/[$<>]\(|\)/g)) {
    depth = token === ')' ? Math.max(0, depth - 1) : depth + 1
    if (depth > LIMITS.nestingDepth) throw tooDeep()
  }
}

/**
 * Turns CRLF into LF. The text is left alone if it mixes both endings, or has a backslash before a CRLF: the shell ends the
 * command there, whereas the converted text would continue it on the next line.
 */
function withoutWindowsLineEnds(source: string): string {
  return /(^|[^\r])\n|\\\r\n/.test(source) ? source : source.replaceAll('\r\n', '\n')
}

function walkSource(source: string, findings: Findings, directory: string): void {
  const environment = new Environment()
  environment.set('PWD', directory)
  findings.named({ text: '.' }, directory)
  runScript(parse(source), { findings, environment, input: ANY_TEXT, depth: 0, runScript, runFunction })
  // Functions that the command never calls are walked too, because the shell calls some itself, such as
  // `command_not_found_handle`.
  for (const [definition, place] of findings.uncalled) {
    const unknownCall = place.environment.child()
    setParameters(unknownCall, [])
    runFunction(definition, { ...place, environment: unknownCall, input: ANY_TEXT })
  }
}
