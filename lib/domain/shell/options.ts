import { ANYTHING, isKnownText, words } from './argument'
import type { Argument } from './types'

type Arity = 'none' | 'attached' | 'one' | 'two'
export type FlagTable = ReadonlyMap<string, Arity>

/**
 * Reads an allow-list such as `-n -k= --key= -i=? --arg== -#`. `=` takes a value, `==` two, and `=?` one only
 * when attached. `-#` stands for `-5`. A long flag may always have `=value`, and is never abbreviated.
 */
export function flagTable(list: string): FlagTable {
  const arities: Record<string, Arity> = { '': 'none', '=?': 'attached', '=': 'one', '==': 'two' }
  return new Map(
    words(list).map((entry) => {
      const name = entry.replace(/=[=?]?$/, '')
      return [name, arities[entry.slice(name.length)] ?? 'none']
    }),
  )
}

const TAKES_PATTERN = /^(-e|-S|-G|--regexp|--grep)$/

export class Options {
  readonly operands: Argument[] = []
  readonly flags: { name: string; value: Argument | undefined }[] = []

  /** Whether any of these space-separated flags was given. */
  has(names: string): boolean {
    const wanted = names.split(' ')
    return this.flags.some((flag) => wanted.includes(flag.name))
  }

  values(names: string): Argument[] {
    const wanted = names.split(' ')
    return this.flags.flatMap((flag) => (flag.value && wanted.includes(flag.name) ? [flag.value] : []))
  }
}

/**
 * Null when a word is, or could expand to, a flag that is not in the table.
 * With `stopAtOperand`, the first operand ends the flags, as it does for a wrapper.
 */
export function parseOptions(
  args: readonly Argument[],
  table: FlagTable,
  stopAtOperand = false,
): Options | null {
  const options = new Options()
  let flagsEnded = false
  for (let index = 0; index < args.length; index += 1) {
    const argument = args[index] as Argument
    const { text } = argument
    if (!flagsEnded && text.startsWith(ANYTHING)) return null
    if (flagsEnded || !text.startsWith('-') || text === '-') {
      options.operands.push(argument)
      flagsEnded ||= stopAtOperand
    } else if (text === '--') {
      flagsEnded = true
    } else {
      const pending = readFlagWord(text, table, options)
      if (pending === null) return null
      for (const name of pending) {
        index += 1
        const value = args[index]
        // If the flag's value expands to several words, a wrapper such as `env` would take the second word for the command to
        // run.
        if (value?.many && ((stopAtOperand && value.glob !== undefined) || value.text.includes(ANYTHING)))
          return null
        // Should the table be wrong about a flag taking a value, a forbidden one must not slip by as that value.
        if (/^--\w/.test(value?.text ?? '') && !TAKES_PATTERN.test(name)) return null
        options.flags.push({ name, value })
      }
    }
  }
  return options
}

/** Records the flags in one word, and returns those whose values are the next words. */
function readFlagWord(text: string, table: FlagTable, options: Options): string[] | null {
  if (/^-[\d\uFDD2]+$/.test(text) && table.has('-#')) return []
  const equals = text.indexOf('=')
  const name = equals > 2 ? text.slice(0, equals) : text
  const arity = name.length > 2 ? table.get(name) : undefined
  if (arity === undefined) return text.startsWith('--') ? null : readCluster(text, table, options)
  if (name === text && arity === 'one') return [name]
  if (name === text && arity === 'two') return [name, name]
  options.flags.push({ name, value: name === text ? undefined : { text: text.slice(equals + 1) } })
  return []
}

function readCluster(text: string, table: FlagTable, options: Options): string[] | null {
  for (let index = 1; index < text.length; index += 1) {
    const name = `-${text[index]}`
    const arity = table.get(name)
    if (arity === undefined) return null
    if (arity === 'none') {
      options.flags.push({ name, value: undefined })
      continue
    }
    const rest = text.slice(index + 1)
    if (rest === '' && arity !== 'attached') return [name]
    // An expansion may be empty, and the flag would then take the next word instead.
    if (arity !== 'attached' && !isKnownText(rest) && rest.replaceAll(ANYTHING, '') === '') return null
    options.flags.push({ name, value: rest === '' ? undefined : { text: rest } })
    break
  }
  return []
}
