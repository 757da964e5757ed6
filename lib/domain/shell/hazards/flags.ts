import { type FlagTable, Options } from '../options'
import type { Argument } from '../types'

/**
 * Reads a command's flags and operands without refusing any. `parseOptions` must know every flag, because it vouches
 * for a command. A hazard has to be found whatever other flags stand around it. The table lists the flags that take a
 * value, and the long flags whose abbreviations count, as `--forc` does for git.
 */
export function readFlags(args: readonly Argument[], table: FlagTable): Options {
  const options = new Options()
  for (let index = 0; index < args.length; index += 1) {
    const argument = args[index] as Argument
    if (argument.text === '--') {
      options.operands.push(...args.slice(index + 1))
      break
    }
    if (!/^-./s.test(argument.text)) {
      options.operands.push(argument)
      continue
    }
    const flags = argument.text.startsWith('--')
      ? [longFlag(argument.text, table)]
      : cluster(argument.text, table)
    for (const { name, value } of flags) {
      const takesNextWord = value === undefined && table.get(name) === 'one'
      if (takesNextWord) index += 1
      options.flags.push({ name, value: takesNextWord ? args[index] : value })
    }
  }
  return options
}

type Flag = Options['flags'][number]

function longFlag(text: string, table: FlagTable): Flag {
  const [typed = '', ...rest] = text.split('=')
  const [only, other] = table.has(typed)
    ? [typed]
    : [...table.keys()].filter((name) => name.startsWith(typed))
  return {
    name: only && !other ? only : typed,
    value: rest.length > 0 ? { text: rest.join('=') } : undefined,
  }
}

function cluster(text: string, table: FlagTable): Flag[] {
  const flags: Flag[] = []
  for (let index = 1; index < text.length; index += 1) {
    const name = `-${text[index]}`
    const rest = text.slice(index + 1)
    if (table.get(name) === 'one' && rest !== '') return [...flags, { name, value: { text: rest } }]
    flags.push({ name, value: undefined })
  }
  return flags
}

const TAKES_NO_VALUE = /^--(quiet|silent|verbose|offline|locked|frozen|yes)$/

/**
 * The positions at which the next operand may stand. It is not known which flags take a value, so in
 * `kubectl -n prod delete` both `prod` and `delete` may be the subcommand.
 */
export function operandPositions(args: readonly Argument[], start = 0): number[] {
  const positions: number[] = []
  for (let index = start; index < args.length; index += 1) {
    // `cargo +nightly publish` chooses a toolchain.
    if (/^[-+]./s.test(args[index]?.text ?? '')) continue
    positions.push(index)
    const before = args[index - 1]?.text ?? ''
    if (index === start || !/^-(?!-$)[^=]+$/.test(before) || TAKES_NO_VALUE.test(before)) break
  }
  return positions
}

/** The name under which a program is known: `/opt/bin/Git.exe` is `git`, and `wrangler@3` is `wrangler`. */
export function programName(word: Argument | undefined): string {
  const name = (word?.text ?? '').split(/[\\/]/).at(-1) ?? ''
  return name.toLowerCase().replace(/(?<=.)@.*$|\.(exe|cmd|bat)$/, '')
}
