import { isActgateError } from '../errors'
import type { ProjectRule } from '../policy'
import { baseName, isKnownText } from '../shell/argument'
import type { SimpleCommand } from '../shell/types'
import { type ClassifiedCall, classifyCall } from '../tool-calls/classify'
import { applyRules } from './apply'
import { exactPattern, wordsOf } from './pattern'
import { rewritingFlag, testCommandLength } from './test-commands'

/** A refused call, as a request or a tape event describes it. */
export interface RefusedCall {
  tool: string
  command?: string | undefined
  paths?: readonly string[] | undefined
}

/** The project's rules and the run's mode, under which a proposed rule has to work. */
export interface ProposalContext {
  rules: readonly ProjectRule[]
  modeId: string
}

const LONGEST_PATTERN = 300
const INTERPRETER = /^(python[\d.]*|node|deno|bun|ruby|perl|php|(ba|z|da)?sh|sqlite3|psql|mysql|eval)$/

/** A rule that would let a refused call pass, and calls like it. Null when no single rule can. */
export function proposeRule(call: RefusedCall, context: ProposalContext): ProjectRule | null {
  const { tool, command, paths = [] } = call
  if (command === undefined && (paths.length > 0 || tool === 'apply_diff' || tool.includes('*'))) return null
  try {
    return proposeRuleFor(
      classifyCall({ tool, kind: command === undefined ? 'other' : 'shell', command }, {}),
      context,
    )
  } catch (error) {
    if (isActgateError(error)) return null
    throw error
  }
}

export function proposeRuleFor(call: ClassifiedCall, { rules, modeId }: ProposalContext): ProjectRule | null {
  if (call.selfApproval !== null || call.unknownSyntax.length > 0) return null
  const before = applyRules(call, { rules, modeId, inAct: false })
  const hazardous = new Set(before.hazards.map(({ command }) => command))
  // In an Act only the hazards stand in a call's way. In Plan every part of unknown effect does.
  const refused = hazardous.size > 0 ? hazardous : new Set(before.unknown)
  if (before.blockedBy || (hazardous.size === 0 && call.writes.length > 0)) return null
  const commands = call.commands.filter((command) => refused.has(wordsOf(command).join(' ')))
  const patterns = call.unknownTool ? [...refused] : commands.map(patternFor)
  const [pattern, ...others] = new Set(patterns)
  if (!pattern || others.length > 0 || pattern.length > LONGEST_PATTERN || pattern.includes('\n')) return null

  const rule: ProjectRule = {
    kind: call.unknownTool ? 'tool' : 'command',
    pattern,
    effect: 'always',
    modes: null,
  }
  return letsCallPass(rule, call, { rules, modeId }) ? rule : null
}

/** Whether a call needs no approval with this rule added, or, if it has no hazard, passes in Plan. */
export function letsCallPass(
  rule: ProjectRule,
  call: ClassifiedCall,
  { rules, modeId }: ProposalContext,
): boolean {
  const { blockedBy, awaitsAct, hazards, unknown } = applyRules(call, {
    rules: [...rules, rule],
    modeId,
    inAct: false,
  })
  const stillRefused = call.commands.some((command) => command.hazards) ? hazards : unknown
  return stillRefused.length === 0 && blockedBy === null && awaitsAct === null
}

function patternFor(command: SimpleCommand): string | null {
  const [program = '', ...args] = command.words.map((word) => word.text)
  const words = wordsOf(command)
  if (rewritingFlag(words)) return null
  const testLength = testCommandLength(words)
  if (testLength > 0) return `${exactPattern(words.slice(0, testLength))} *`
  // A rule for `python3 -` would allow whatever is piped to it.
  const readsItsCode = args.includes('-') || args.every((text) => text.startsWith('-'))
  const isOpenEnded = INTERPRETER.test(baseName(program)) && (readsItsCode || /sql/.test(program))
  if (isOpenEnded || ![program, ...args, ...command.assignments].every(isKnownText)) return null
  // More words would be more things to delete, or a command for `ssh` to run.
  const staysExact =
    command.hazards?.some(({ action }) => action === 'delete') || /^(ssh|sudo)$/.test(program)
  return staysExact ? exactPattern(words) : `${exactPattern(words)} *`
}
