import { ANYTHING, isLiteral, isPlainText, NAME, NUMBER, words } from './argument'
import { flagTable, type Options, parseOptions } from './options'
import type { Argument, WriteKind } from './types'

/**
 * What flows through a pipe or out of a substitution. It decides whether `$(…)`, `read` and `xargs`
 * could hand a flag to the next program. Lines that are `numbered` start with `12:`, `located` ones with
 * a file's name and a colon, and `hashed` ones with a hash and a space.
 */
export interface Stream {
  holds: 'numbers' | 'names' | 'numbered' | 'located' | 'hashed' | 'anything'
  /** The exact text, when it is known. */
  text?: string
  /** The marker for one of its `names`, when it is known where they came from. */
  marker?: string | undefined
  /** It lists the environment, secrets included. */
  environment?: boolean
}

export interface Call {
  args: readonly Argument[]
  input: Stream
  /** The marker for a name that this very command finds, as `find -exec` passes one on. */
  found?: string | undefined
}

export interface Target {
  argument: Argument
  kind: WriteKind
  source?: Argument
  intoFolder?: boolean
  unlinks?: boolean
}

/** A command that a wrapper starts. */
export interface Launch {
  words: readonly Argument[]
  assignments?: readonly Argument[]
  directory?: Argument | undefined
}

/** What one call of a program does. With no field set, it only reads. */
export interface ProgramEffect {
  unknown?: boolean
  /** The program is there to change files or history, so no project rule can call it harmless. */
  changesFiles?: boolean
  writes?: readonly Target[]
  prints?: Stream
  launches?: readonly Launch[]
  /** Shell text that it runs, with `$0`, `$1` and so on. */
  script?: { source: Argument; parameters: readonly Argument[] }
}

export type Judge = (call: Call) => ProgramEffect

export interface Program {
  /** Separated by spaces. */
  names: string
  reason: string
  judge: Judge
  /** Examples, all of which a test runs. `writes` maps a command to the paths that it writes. */
  reads?: readonly string[]
  writes?: Readonly<Record<string, readonly string[]>>
  unknown?: readonly string[]
}

export const ANY_TEXT: Stream = { holds: 'anything' }
export const READS: ProgramEffect = {}
export const PRINTS_NAMES: ProgramEffect = { prints: { holds: 'names' } }
export const PRINTS_NUMBERS: ProgramEffect = { prints: { holds: 'numbers' } }
export const PRINTS_ENVIRONMENT: ProgramEffect = { prints: { holds: 'anything', environment: true } }
export const UNKNOWN: ProgramEffect = { unknown: true }
export const CHANGES_UNKNOWN_FILES: ProgramEffect = { unknown: true, changesFiles: true }

/** For a program none of whose flags writes or runs anything. */
export const alwaysReads: Judge = () => READS

export function readsIf(condition: boolean): ProgramEffect {
  return condition ? READS : UNKNOWN
}

export function writes(targets: readonly Argument[], kind: WriteKind = 'file'): ProgramEffect {
  return { writes: targets.map((argument) => ({ argument, kind })) }
}

/** The marker for one item of a stream. */
export function itemOf(stream: Stream): string {
  if (stream.holds === 'numbers') return NUMBER
  return stream.holds === 'names' ? (stream.marker ?? NAME) : ANYTHING
}

export function textStream(text: string): Stream {
  if (/^[\d\s\uFDD2]*$/.test(text)) return { holds: 'numbers', text }
  return { holds: isPlainText(text) ? 'names' : 'anything', text }
}

/** For a program that selects among the lines that it is given. */
export function passesOn(input: Stream): ProgramEffect {
  return { prints: withoutText(input) }
}

/** The same stream when only part of it may arrive, so that its exact text is no longer known. */
export function withoutText({ holds, marker }: Stream): Stream {
  return { holds, marker }
}

type Decide = (options: Options, call: Call) => ProgramEffect

/** Unknown unless every flag is listed; `decide` then looks at what was given. */
export function withFlags(list: string, decide: Decide = () => READS): Judge {
  const table = flagTable(`${list} --help --version`)
  return (call) => {
    const options = parseOptions(call.args, table)
    return options ? decide(options, call) : UNKNOWN
  }
}

/** For a program that always reads, and whose output `decide` can describe when the flags are listed ones. */
export function readerWithFlags(list: string, decide: Decide): Judge {
  const judge = withFlags(list, decide)
  return (call) => {
    const programEffect = judge(call)
    return programEffect.unknown ? READS : programEffect
  }
}

/** The same as `withFlags`, for a program whose own flags end at its first operand. */
export function withLeadingFlags(list: string, decide: Decide): Judge {
  const table = flagTable(list)
  return (call) => {
    const options = parseOptions(call.args, table, true)
    return options ? decide(options, call) : UNKNOWN
  }
}

/** Chooses by the first word. A key lists synonyms, and `(none)` is the program with no word after it. */
export function subcommands(table: Readonly<Record<string, Judge>>, otherwise: Judge = () => UNKNOWN): Judge {
  const judges = new Map(
    Object.entries(table).flatMap(([names, judge]) => words(names).map((name) => [name, judge] as const)),
  )
  return (call) => {
    const [first] = call.args
    const judge = first && !isLiteral(first) ? undefined : judges.get(first?.text ?? '(none)')
    return judge ? judge({ ...call, args: call.args.slice(1) }) : otherwise(call)
  }
}

/** Skips the listed flags that come before a subcommand. */
export function afterFlags(list: string, judge: Judge): Judge {
  const skip = withLeadingFlags(list, (options, call) => judge({ ...call, args: options.operands }))
  return (call) => {
    const programEffect = skip(call)
    return programEffect === UNKNOWN ? judge(call) : programEffect
  }
}

export const noArguments: Judge = ({ args }) => readsIf(args.length === 0)

/** Marks whatever the judge cannot vouch for as a change to files. */
export function fileChanger(judge: Judge): Judge {
  return (call) => {
    const programEffect = judge(call)
    return programEffect.unknown ? { changesFiles: true, ...programEffect } : programEffect
  }
}

/** For `uniq IN OUT` and its like, where a glob could supply the second operand. */
export function writesSecondOperand({ operands }: Options): ProgramEffect {
  if (operands.some((operand) => operand.many)) return CHANGES_UNKNOWN_FILES
  return writes(operands.slice(1).filter((operand) => operand.text !== '-'))
}
