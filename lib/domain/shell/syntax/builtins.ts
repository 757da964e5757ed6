import { ANYTHING, HOME, isKnownText, joinPath, NAME, NUMBER, words } from '../argument'
import { flagTable, parseOptions } from '../options'
import { itemOf } from '../program'
import type { Argument } from '../types'
import { covering } from './environment'
import type { WalkState } from './findings'
import { assign, checkArithmeticText } from './parameters'

/** A builtin that changes the shell's own state. Returns whether this use of it is understood. */
type Builtin = (args: readonly Argument[], state: WalkState) => boolean

const LONGEST_PATH = 4096
const CD_FLAGS = flagTable('-L -P -e')
const DECLARE_FLAGS = flagTable('-a -A -r -x -g -p -f -F')
const READ_FLAGS = flagTable('-r -s -a= -d= -n= -N= -p= -t=')
const MAPFILE_FLAGS = flagTable('-t -d= -n= -s=')
const SET_OPTIONS = /^([-+][euxvfEC]*o?|pipefail|errexit|nounset|xtrace|noglob|errtrace|noclobber|verbose)$/
const SHOPT_OPTIONS = /^(-[suqp]+|globstar|nullglob|dotglob|extglob|nocaseglob|failglob|nocasematch)$/

/** A pseudo-variable that records whether `set -e` is on. No real variable can have this name. */
export const EXITS_ON_ERROR = 'set -e'

export function directoryAfter(target: Argument, directory: string): string {
  const next = joinPath(directory, target.text)
  return target.many || next.length > LONGEST_PATH ? `/${NAME}` : next
}

const changeDirectory: Builtin = (args, { environment }) => {
  const operands = parseOptions(args, CD_FLAGS)?.operands
  const target = operands ? (operands[0] ?? { text: HOME }) : { text: NAME }
  const current = environment.get('PWD')
  const previous = environment.assigned('OLDPWD') ?? `/${NAME}`
  environment.set('PWD', target.text === '-' ? previous : directoryAfter(target, current))
  environment.set('OLDPWD', current)
  return true
}

const leaveDirectory: Builtin = (_args, { environment }) => {
  environment.set('PWD', `/${NAME}`)
  return true
}

function declare(exports: boolean): Builtin {
  return (args, state) => {
    const options = parseOptions(args, DECLARE_FLAGS)
    for (const { text } of options?.operands ?? []) {
      const equals = text.indexOf('=')
      const name = equals < 0 ? text : text.slice(0, equals)
      const value = equals < 0 ? state.environment.get(name) : text.slice(equals + 1)
      // `declare -a 'x=($(…))'` evaluates the quoted text.
      if (/^[(\uFDD4]/.test(value) && options?.has('-a -A') && equals >= 0) return false
      assign(name, value, state, exports || options?.has('-x'))
    }
    return options !== null
  }
}

function readInto(table: typeof READ_FLAGS, fallback: string): Builtin {
  return (args, state) => {
    const options = parseOptions(args, table)
    if (!options) return false
    const names = [...options.operands, ...options.values('-a')].map((name) => name.text)
    // A custom separator can split the input anywhere, so a dash inside the text could become the start of a flag.
    const item = state.input.text?.includes('-') ? ANYTHING : itemOf(state.input)
    for (const name of names.length > 0 ? names : [fallback]) assign(name, item, state)
    return true
  }
}

const unset: Builtin = (args, state) => {
  for (const { text } of args) if (text !== '-v') assign(text, '', state)
  return true
}

const calculate: Builtin = (args, state) => {
  for (const { text } of args) {
    const [, name, expression = text] = /^(\w+)[-+*/]?=(.*)$/s.exec(text) ?? []
    checkArithmeticText(`${name ?? ''} ${expression}`, state)
    if (name) assign(name, NUMBER, state)
  }
  return true
}

const shift: Builtin = (_args, { environment }) => {
  const any = covering([environment.get('@'), NAME])
  for (const name of words('1 2 3 4 5 6 7 8 9 @ *')) environment.set(name, any)
  return true
}

function onlyOptions(allowed: RegExp): Builtin {
  return (args) => args.every(({ text }) => isKnownText(text) && allowed.test(text))
}

const setOptions: Builtin = (args, state) => {
  const options = args.map(({ text }) => text).join(' ')
  if (/(^| )-\w*e|-o errexit/.test(options)) state.environment.set(EXITS_ON_ERROR, 'on')
  if (/\+\w*e|\+o errexit/.test(options)) state.environment.set(EXITS_ON_ERROR, '')
  return onlyOptions(SET_OPTIONS)(args, state)
}

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map([
  ['cd', changeDirectory],
  ['pushd', changeDirectory],
  ['popd', leaveDirectory],
  ['export', declare(true)],
  ...words('declare typeset local readonly').map((name) => [name, declare(false)] as const),
  ['read', readInto(READ_FLAGS, 'REPLY')],
  ['mapfile', readInto(MAPFILE_FLAGS, 'MAPFILE')],
  ['readarray', readInto(MAPFILE_FLAGS, 'MAPFILE')],
  ['unset', unset],
  ['shift', shift],
  ['let', calculate],
  ['set', setOptions],
  ['shopt', onlyOptions(SHOPT_OPTIONS)],
])
