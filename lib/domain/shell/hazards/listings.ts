import { isKnownText, literal, words } from '../argument'
import { flagTable } from '../options'
import type { Stream } from '../program'
import type { Argument } from '../types'
import { readFlags } from './flags'
import { splitGitCommand } from './git'

/** Where the file names that a command prints come from, which tells what `… | xargs rm` can reach. */
export interface Listing {
  /** Each name is one of these paths, or lies below one. */
  paths: readonly Argument[]
  /** Patterns of which each name fits one. Only `*` is special in them. */
  names?: string[] | undefined
}

const HERE = literal('.')
/** Any name, but not the whole tree: the program leaves out `.git` and other hidden files. */
const VISIBLE = ['*']
const FD_FLAGS = flagTable(
  '-e= --extension= -t= --type= -E= --exclude= -d= --max-depth= -S= --search-path= --base-directory=',
)
const GREP_FLAGS = flagTable(
  '-e= -f= -g= -t= -T= -m= --regexp= --glob= --type= --include= --exclude= --exclude-dir=',
)
const LS_FILES_FLAGS = flagTable('-x= --exclude=')
const NO_VALUES = flagTable('')
const FIND_ACTION = /^-(delete|(exec|ok)(dir)?|print0?)$/

function orHere(paths: readonly Argument[]): readonly Argument[] {
  return paths.length > 0 ? paths : [HERE]
}

function visibleUnless(showsHidden: boolean): string[] | undefined {
  return showsHidden ? undefined : VISIBLE
}

/** A glob as a pattern in which only `*` is special. It fits at least as much as the glob did. */
export function asWildcards(glob: string): string {
  return glob.replace(/\[[^\]]*\]|\?|[\uFDD2-\uFDEF]+/g, '*').replaceAll('\\', '')
}

export function findListing(args: readonly Argument[]): Listing {
  const rest = args.slice(
    Math.max(
      0,
      args.findIndex(({ text }) => !/^-([HLPEXdsx]|O\d)$/.test(text)),
    ),
  )
  const start = rest.findIndex(({ text }) => /^[-(!]/.test(text))
  const paths = start < 0 ? rest : rest.slice(0, start)
  return { paths: orHere(paths), names: namesInExpression(rest.slice(paths.length).map(({ text }) => text)) }
}

/** The names that a `find` expression selects, provided that each of its alternatives tests for one. */
function namesInExpression(expression: readonly string[]): string[] | undefined {
  const isNegation = (text: string | undefined): boolean => text === '!' || text === '-not'
  if (expression.some((text, index) => text === ',' || (text === '(' && isNegation(expression[index - 1])))) {
    return undefined
  }
  const alternatives: string[][] = [[]]
  for (const text of expression) {
    if (text === '-o' || text === '-or') alternatives.push([])
    else alternatives.at(-1)?.push(text)
  }
  // In `( -path a -o -path b ) -prune -o …`, all before the `-prune` only says what to skip.
  const lastSkip = alternatives.findLastIndex((each) => each.includes('-prune'))
  const onlySkips = !alternatives
    .slice(0, lastSkip + 1)
    .some((each) => each.some((text) => FIND_ACTION.test(text)))
  const selecting =
    onlySkips && lastSkip < alternatives.length - 1 ? alternatives.slice(lastSkip + 1) : alternatives
  const names = selecting.map((tests) => {
    const action = tests.findIndex((text) => FIND_ACTION.test(text))
    const at = tests.findIndex(
      (text, index) => /^-i?(name|path)$/.test(text) && !isNegation(tests[index - 1]),
    )
    const pattern = at < 0 || (action >= 0 && action < at) ? '' : (tests[at + 1] ?? '')
    return asWildcards(pattern)
      .split('/')
      .findLast((name) => /[^*.]/.test(name))
  })
  return names.every((name) => name !== undefined) ? names : undefined
}

function fdListing(args: readonly Argument[]): Listing {
  const end = args.findIndex(({ text }) => /^(-x|-X|--exec|--exec-batch)$/.test(text))
  const options = readFlags(end < 0 ? args : args.slice(0, end), FD_FLAGS)
  const extensions = options
    .values('-e --extension')
    .map(({ text }) => `*.${asWildcards(text).replace(/^\./, '')}`)
  return {
    paths: orHere([...options.operands.slice(1), ...options.values('--search-path --base-directory')]),
    names: extensions.length > 0 ? extensions : visibleUnless(options.has('-H -u --hidden')),
  }
}

/** Undefined for a program whose output is not known to be the names of files in some place. */
export function listingOf(
  program: string,
  args: readonly Argument[],
  output: Stream | undefined,
): Listing | undefined {
  if (/^g?find$/.test(program)) return findListing(args)
  if (/^fd(find)?$/.test(program)) return fdListing(args)
  if (output?.holds !== 'names') return undefined
  if (/^(echo|printf)$/.test(program)) {
    const printed = program === 'echo' ? args : args.slice(1)
    if (printed.some(({ glob }) => glob !== undefined)) return { paths: printed }
    return output.text && isKnownText(output.text) ? { paths: words(output.text).map(literal) } : undefined
  }
  if (program === 'ls') {
    const options = readFlags(args, NO_VALUES)
    const { operands } = options
    if (operands.length > 0 && operands.every(({ glob }) => glob)) return { paths: operands }
    // The entries of a folder are printed without its name, and so stand for files in the current folder.
    return { paths: [HERE, ...operands], names: visibleUnless(options.has('-a -A')) }
  }
  if (/^([efg]?grep|rg)$/.test(program)) {
    const options = readFlags(args, GREP_FLAGS)
    const listsFiles = options.has('-l -L --files --files-with-matches --files-without-match')
    const files = options.operands.slice(options.has('-e -f --regexp --files') ? 0 : 1)
    return listsFiles ? { paths: orHere(files), names: VISIBLE } : undefined
  }
  const [global, [subcommand, ...rest]] = program === 'git' ? splitGitCommand(args) : [[], []]
  if (global.length > 0 || !/^(ls-files|diff|grep)$/.test(subcommand?.text ?? '')) return undefined
  const afterDashes = rest.slice(rest.findIndex(({ text }) => text === '--') + 1 || rest.length)
  const pathspecs = subcommand?.text === 'ls-files' ? readFlags(rest, LS_FILES_FLAGS).operands : afterDashes
  const arePlain = pathspecs.every(({ text }) => !/[*?[:]/.test(text))
  return { paths: orHere(arePlain ? pathspecs : []), names: VISIBLE }
}
