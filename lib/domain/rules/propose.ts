import { isActgateError } from '../errors'
import type { ProjectRule } from '../policy'
import { baseName, isKnownText } from '../shell/argument'
import { classifyCommand } from '../shell/classify'
import type { Classification, SimpleCommand } from '../shell/types'
import { exactPattern, wordsOf } from './pattern'

/** A refused call, as a request or a tape event describes it. */
export interface RefusedCall {
  tool: string
  kind?: string | undefined
  command?: string | undefined
  paths?: readonly string[] | undefined
}

const LONGEST_PATTERN = 300
const INTERPRETER = /^(python[\d.]*|node|deno|bun|ruby|perl|php|(ba|z|da)?sh|sqlite3|psql|mysql|eval)$/

/** The narrowest rule that would allow a refused call, or null when no single rule can. */
export function proposeRule(call: RefusedCall): ProjectRule | null {
  if (call.command === undefined) {
    const isFileTool = call.kind === undefined ? (call.paths?.length ?? 0) > 0 : call.kind !== 'other'
    const isPatch = call.tool === 'apply_diff' || call.tool.includes('*')
    return isFileTool || isPatch ? null : { kind: 'tool', pattern: call.tool, effect: 'always', modes: null }
  }
  const classification = classifyWithinLimits(call.command)
  return classification && proposeCommandRule(classification)
}

export function proposeCommandRule(classification: Omit<Classification, 'effect'>): ProjectRule | null {
  const { commands, writes, unknownSyntax, selfApproval } = classification
  if (selfApproval !== null || writes.length > 0 || unknownSyntax.length > 0) return null
  const unknown = commands.filter((command) => command.effect === 'unknown')
  if (!unknown.every(canBeNamedNarrowly)) return null
  const [pattern, ...others] = new Set(unknown.map((command) => exactPattern(wordsOf(command))))
  if (!pattern || others.length > 0 || pattern.length > LONGEST_PATTERN || pattern.includes('\n')) return null
  return { kind: 'command', pattern, effect: 'always', modes: null }
}

function canBeNamedNarrowly(command: SimpleCommand): boolean {
  const [program = '', ...args] = command.words.map((word) => word.text)
  // A rule for `python3 -` would allow whatever is piped to it.
  const readsItsCode = args.includes('-') || args.every((text) => text.startsWith('-'))
  const isOpenEnded = INTERPRETER.test(baseName(program)) && (readsItsCode || /sql/.test(program))
  return command.ruleMayAllow && !isOpenEnded && [...args, ...command.assignments].every(isKnownText)
}

function classifyWithinLimits(command: string): Classification | null {
  try {
    return classifyCommand(command)
  } catch (error) {
    if (isActgateError(error)) return null
    throw error
  }
}
