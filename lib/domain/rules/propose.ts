import { isActgateError } from '../errors'
import type { ProjectRule } from '../policy'
import { maskCommand } from '../secrets/mask'
import { baseName, isKnownText } from '../shell/argument'
import { undoArguments } from '../shell/self-approval'
import type { SimpleCommand } from '../shell/types'
import { type ClassifiedCall, classifyCall, makesNoDiff } from '../tool-calls/classify'
import { applyRules } from './apply'
import { exactPattern, textOf, wordsOf } from './pattern'
import { rewritingFlag, testCommandLength } from './test-commands'

/** A refused call, as a request or a tape event describes it. */
export interface RefusedCall {
  tool: string
  code?: string | undefined
  command?: string | undefined
  paths?: readonly string[] | undefined
}

/** The project's rules and the run's mode, under which a proposed rule has to work. */
export interface ProposalContext {
  rules: readonly ProjectRule[]
  modeId: string
  /** The run is in an Act that may change files. */
  mayChangeFiles?: boolean
}

const LONGEST_PATTERN = 300
const INTERPRETER = /^(python[\d.]*|node|deno|bun|ruby|perl|php|(ba|z|da)?sh|sqlite3|psql|mysql|eval)$/

/** A rule that would let a refused call pass, and calls like it. Null when no single rule can. */
export function proposeRule(refused: RefusedCall, context: ProposalContext): ProjectRule | null {
  const { tool, command, paths = [] } = refused
  if (command === undefined && (paths.length > 0 || tool === 'apply_diff' || tool.includes('*'))) return null
  try {
    const call = classifyCall({ tool, kind: command === undefined ? 'other' : 'shell', command }, {})
    // A call that changes files is refused with `needs_approval` only during an Act, so the rule is proposed for an Act.
    return proposeRuleFor(call, {
      ...context,
      mayChangeFiles: refused.code === 'needs_approval' && !makesNoDiff(call),
    })
  } catch (error) {
    if (isActgateError(error)) return null
    throw error
  }
}

export function proposeRuleFor(call: ClassifiedCall, context: ProposalContext): ProjectRule | null {
  const refused = new Set(obstacles(call, context))
  const commands = call.commands.filter((command) => refused.has(textOf(command)))
  const [pattern, ...others] = new Set(call.unknownTool ? refused : commands.map(patternFor))
  if (!pattern || others.length > 0 || pattern.length > LONGEST_PATTERN || pattern.includes('\n')) return null
  // Rules are shown to everyone, so none may hold a secret.
  if (maskCommand(pattern) !== pattern || commands.some((each) => maskCommand(textOf(each)) !== textOf(each)))
    return null
  const rule: ProjectRule = {
    kind: call.unknownTool ? 'tool' : 'command',
    pattern,
    effect: 'always',
    modes: null,
  }
  return letsCallPass(rule, call, context) ? rule : null
}

export function letsCallPass(rule: ProjectRule, call: ClassifiedCall, context: ProposalContext): boolean {
  if (call.commands.some(undoArguments)) return false
  if (call.selfApproval !== null || (call.writes.length > 0 && !context.mayChangeFiles)) return false
  return obstacles(call, { ...context, rules: [...context.rules, rule] }).length === 0
}

/** The parts of a call that the rules do not let pass. Where files may change, only the hazards are left to them. */
function obstacles(
  call: ClassifiedCall,
  { rules, modeId, mayChangeFiles = false }: ProposalContext,
): string[] {
  const { blockedBy, hazards, unknown } = applyRules(call, { rules, modeId, inAct: mayChangeFiles })
  if (blockedBy) return [blockedBy.pattern]
  return [...hazards.map(({ command }) => command), ...(mayChangeFiles ? [] : unknown)]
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
  // More words would be more things to destroy, or a command for `ssh` to run.
  const staysExact =
    command.hazards?.some(({ action }) => !/^(push|publish|merge)$/.test(action)) ||
    /^(ssh|sudo)$/.test(program)
  return staysExact ? exactPattern(words) : `${exactPattern(words)} *`
}
