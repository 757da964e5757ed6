import type { Function as FunctionNode, ParsedScript } from 'unbash'
import { SHELL_TEXT } from '@/lib/i18n/catalogs/shell'
import { localize } from '@/lib/i18n/translate'
import { ActgateError } from '../../errors'
import { LIMITS } from '../../limits'
import { display, HOME, joinPath, toPattern } from '../argument'
import { HazardFinder } from '../hazards/finder'
import type { Hazard } from '../hazards/types'
import { compilePrivatePaths, type IsPrivate } from '../private-paths'
import type { Stream, Target } from '../program'
import type { Argument, SimpleCommand, Surroundings, WrittenPath } from '../types'
import type { Environment } from './environment'

/** A `cd` after which the command goes on even if it fails, as in `cd build; rm -rf *`. */
export interface UncheckedMove {
  from: string
  to: string
}

/**
 * What is known at one point of the walk over a command's syntax tree (see `classifyCommand`). `runScript` and `runFunction`
 * are passed along so that other modules can call back into `walk.ts` without an import cycle.
 */
export interface WalkState {
  findings: Findings
  environment: Environment
  input: Stream
  depth: number
  uncheckedMoves?: readonly UncheckedMove[]
  /** The command runs only if the one before it failed. */
  isFallback?: boolean
  /** The files that redirects send the output to. */
  outputFiles?: readonly string[]
  runScript: (script: ParsedScript | undefined, state: WalkState) => Stream
  runFunction: (definition: FunctionNode, state: WalkState) => Stream
}

export class OutOfBudget extends Error {}

export function tooDeep(): ActgateError {
  const limit = LIMITS.nestingDepth
  return new ActgateError('too_large', localize(SHELL_TEXT, 'tooDeep', { limit }), { limit })
}

export function deeper(state: WalkState, change: Partial<WalkState> = {}): WalkState {
  if (state.depth >= LIMITS.nestingDepth) throw tooDeep()
  return { ...state, ...change, depth: state.depth + 1 }
}

const HARMLESS_DEVICE = /^\/dev\/(null|stdout|stderr|tty|fd\/[12])$/

/** All that the walk has found so far. */
export class Findings {
  readonly writes: WrittenPath[] = []
  readonly commands: SimpleCommand[] = []
  readonly unknownSyntax: string[] = []
  readonly uncalled = new Map<FunctionNode, WalkState>()
  readonly running = new Set<FunctionNode>()
  readonly hazards = new HazardFinder()
  selfApproval: string | null = null
  /** Some of the text was not understood, so commands in it may have been missed. */
  partlyRead = false
  /**
   * Actgate's data folder, which code in a command must not name. Unset if the repository is inside it, as every path then
   * would.
   */
  readonly dataFolder: string | undefined
  readonly mayUseSh: boolean
  private readonly isPrivate: IsPrivate
  private budget: number

  constructor(surroundings: Surroundings, budget: number) {
    const { dataFolder, root } = surroundings
    this.dataFolder = `${root}/`.startsWith(`${dataFolder}/`) ? undefined : dataFolder
    this.isPrivate = compilePrivatePaths(surroundings)
    this.mayUseSh = surroundings.mayUseSh === true
    this.budget = budget
  }

  /**
   * Counts work against the walk's budget, and throws when it is used up. Loops and functions can make a short command costly.
   */
  spend(amount: number): void {
    this.budget -= amount
    if (this.budget < 0) throw new OutOfBudget()
  }

  unknown(text: string): void {
    this.unknownSyntax.push(display(text.slice(0, 200)))
  }

  unparsable(problem: string): void {
    this.partlyRead = true
    this.unknown(problem)
  }

  approvesItself(text: string): void {
    this.selfApproval ??= display(text.slice(0, 200))
  }

  /** Flags the command if this word names Actgate's data or credentials, alone or as in `--file=PATH` and `@PATH`. */
  named(argument: Argument, directory: string): void {
    const { text } = argument
    this.spend(4 + ((directory.length + text.length) >> 1))
    // A path that starts in the middle of a word is part of a sentence, such as a commit message.
    if (/\s[`'"]?[~/$]/.test(text) && !text.includes('..')) return
    const value = /^(?:[^=/]*=@?|@|file:\/\/|-\w(?=\/))(.+)/.exec(text)?.[1]
    for (const path of value ? [text, value] : [text]) {
      const full = path.startsWith('~/') ? HOME + path.slice(1) : joinPath(directory, path)
      if (this.isPrivate(full, argument.glob !== undefined)) this.approvesItself(text)
    }
  }

  /** Walks a command that is only guessed to run, and keeps nothing of it but its hazards. */
  hazardsOf(state: () => void): Hazard[] {
    const [writes, commands, unknownSyntax] = [
      this.writes.length,
      this.commands.length,
      this.unknownSyntax.length,
    ]
    state()
    this.writes.length = writes
    this.unknownSyntax.length = unknownSyntax
    return this.commands.splice(commands).flatMap((command) => command.hazards ?? [])
  }

  /** Records a write. Returns `read` for a harmless device such as /dev/null, and `unknown` if the path is not known. */
  write(target: Target, directory: string): 'read' | 'write' | 'unknown' {
    if (target.kind === 'file' && HARMLESS_DEVICE.test(target.argument.text)) return 'read'
    const written = toPattern(target.argument, directory)
    const source = target.source && toPattern(target.source, directory)
    if (written === null || source === null) return 'unknown'
    this.spend(written.path.length)
    const copy = source ? { source, intoFolder: target.intoFolder ?? false } : {}
    this.writes.push({ ...written, kind: target.kind, ...copy, ...(target.unlinks ? { unlinks: true } : {}) })
    return 'write'
  }
}
