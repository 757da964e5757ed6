// Where on this machine a shell command may write, as far as its text shows.
import { homedir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { baseName, display, isKnownText } from '@/lib/domain/shell/argument'
import { classifyCommand } from '@/lib/domain/shell/classify'
import type { PathPattern } from '@/lib/domain/shell/path-pattern'
import type { Classification, SimpleCommand } from '@/lib/domain/shell/types'
import { expandGlob } from './inspect/glob'
import { resolveLinks } from './inspect/resolve'

/** All paths are absolute, with their links followed. */
export interface Reach {
  /** The paths that it writes, and the folders in which a program of unknown effect runs. */
  written?: string[]
  /** The folders that it deletes, moves or rewrites, with all that is below them. */
  removed?: string[]
  /** The paths that a program of unknown effect is given. */
  named?: string[]
  /** The folders in which it may find the files that it changes, as `find . -exec sed -i` does. */
  swept?: string[]
}

const MOST_PATHS = 2000
/** The flags with which git, make, npm and their like are sent to another folder. */
const FOLDER_FLAG = /^(-C|--(prefix|cwd|dir|directory|git-dir|work-tree|manifest-path))$/
/** Formatters that rewrite all that is below a folder. Other programs have flags such as `-w` too, for other things. */
const REWRITER =
  / (--write|--fix|--in-place)( |$)|^(\S*\/)?(black|isort|ruff format|(gofmt|goimports|prettier|shfmt) .*-w)( |$)(?!.*--(check|diff))/
/** These programs write only in the folder where they run. Their other arguments are messages and sources, not destinations. */
const WRITES_ONLY_ITS_FOLDER = /^(git|gh|glab)$/
const INTERPRETER = /^(node|deno|bun|tsx|python[\d.]*|ruby|perl|php|(ba|z|da)?sh)$/

export function reachOfCommand(command: string, cwd: string): Reach {
  let classified: Classification
  try {
    classified = classifyCommand(command, { cwd, home: homedir() })
  } catch {
    // The command is too large or complex to parse. Send it to the gate of the current folder, which refuses such commands.
    return { written: [cwd] }
  }
  const { writes, commands, unknownSyntax } = classified
  const unknown = commands.filter(({ effect }) => effect === 'unknown')
  const deleted = commands
    .flatMap(({ hazards = [] }) => hazards)
    .flatMap((hazard) => (hazard.kind === 'delete' ? (hazard.targets ?? []) : []))
  const rewritten = unknown.filter(({ words }) => REWRITER.test(words.map(({ text }) => text).join(' ')))
  // These commands get their files from a loop or from another command, so any word of the call may show where the files are.
  const open = unknown.filter(hasUnknownTargets)
  const anyWord = (): PathPattern[] => [
    ...commands.flatMap((each) => argumentsOf(each)),
    ...wordsIn(command).map((path) => ({ path, glob: /[*?]/.test(path) })),
  ]
  const changesAny = open.some(({ ruleMayAllow, words }) => !ruleMayAllow || words[0]?.text === 'perl')
  const found = (patterns: PathPattern[]): string[] => [
    ...new Set(patterns.slice(0, MOST_PATHS).flatMap((pattern) => locations(pattern, cwd))),
  ]
  const trees = [...deleted, ...rewritten.flatMap((each) => argumentsOf(each))]
  return {
    written: found([...writes, ...trees, ...unknown.map(folderOf), ...unknown.flatMap(gitDestination)]),
    removed: found([...writes.filter(({ unlinks, source }) => unlinks && !source), ...trees]),
    named: found([
      ...unknown.flatMap((each) => (each.words[0]?.text === 'cp' ? [] : argumentsOf(each, true))),
      ...(open.length > 0 || unknownSyntax.length > 0 ? [{ path: '.', glob: false }, ...anyWord()] : []),
    ]),
    swept: changesAny ? found(anyWord()) : [],
  }
}

/** The places that a text names, when it is in a language that cannot be parsed. */
export function reachOfText(text: string, cwd: string): string[] {
  const words = wordsIn(text.replaceAll('\\', '/')).slice(0, MOST_PATHS)
  return words.flatMap((path) => locations({ path, glob: false }, cwd))
}

function hasUnknownTargets({ words, directory }: SimpleCommand): boolean {
  const program = baseName(words[0]?.text ?? '')
  if (!isKnownText(directory)) return true
  if (WRITES_ONLY_ITS_FOLDER.test(program))
    return !isKnownText(words[2]?.text ?? '') && words[1]?.text === '-C'
  return (program === 'cp' ? words.slice(-1) : words).some(({ text }) => !isKnownText(text))
}

/** Where `git clone URL FOLDER` and `git worktree add FOLDER` put their files. */
function gitDestination({ words, directory }: SimpleCommand): PathPattern[] {
  const [program, subcommand, ...rest] = words.map(({ text }) => text).filter((text) => !text.startsWith('-'))
  const isMaking =
    program === 'git' && (subcommand === 'clone' || subcommand === 'worktree') && rest.length > 1
  const destination = subcommand === 'clone' ? rest.at(-1) : rest[1]
  const isSource =
    subcommand === 'clone' &&
    words.some(({ text }) => /^(-b|--branch|--depth)$/.test(text)) &&
    rest.length < 3
  return isMaking && destination && !isSource ? [from(directory, destination)] : []
}

function isInterpreter(words: SimpleCommand['words']): boolean {
  return INTERPRETER.test(baseName(words[0]?.text ?? '')) && words[0]?.text !== 'perl'
}

function from(directory: string, text: string, glob = false): PathPattern {
  // An unknown part becomes an ellipsis, which leaves the known folders before it to be found.
  const path = display(text)
  return { path: /^[/~]/.test(path) ? path : `${display(directory)}/${path}`, glob }
}

function folderOf({ words, directory }: SimpleCommand): PathPattern {
  const texts = words.flatMap(({ text }) => /^(--[\w-]+)=(.*)$/s.exec(text)?.slice(1) ?? text)
  // After git's subcommand, `-C` means something else.
  const subcommand = texts.findIndex(
    (text, index) => index > 0 && !text.startsWith('-') && !texts[index - 1]?.startsWith('-'),
  )
  const own = baseName(texts[0] ?? '') === 'git' && subcommand > 0 ? texts.slice(0, subcommand) : texts
  return own.reduce<PathPattern>(
    (folder, text, index) => (FOLDER_FLAG.test(own[index - 1] ?? '') ? from(folder.path, text) : folder),
    from(directory, '.'),
  )
}

/** With `inCode`, also the paths inside an argument or the input, as in `python -c "open('shop/a', 'w')"`. */
function argumentsOf({ words, directory, input = '' }: SimpleCommand, inCode = false): PathPattern[] {
  const [program, ...rest] = words
  if (WRITES_ONLY_ITS_FOLDER.test(baseName(program?.text ?? ''))) return []
  // Running a script is no sign of writing where the script lies.
  const given = isInterpreter(words) && !rest[0]?.text.startsWith('-') ? rest.slice(1) : rest
  const whole = given.flatMap(({ text, glob }) => {
    const value = text.replace(/^-[\w-]*=?/, '')
    return value ? from(directory, glob ?? value, glob !== undefined) : []
  })
  const inner = inCode
    ? [...given.map(({ text }) => display(text)), input].flatMap(wordsIn).filter((word) => word.includes('/'))
    : []
  return [...whole, ...inner.map((path) => from(directory, path))]
}

/** Each quoted text and each word. A slash alone is more often an operator than the root of the disk. */
function wordsIn(text: string): string[] {
  const quoted = [/"([^"\n]*)"/g, /'([^'\n]*)'/g].flatMap((pattern) =>
    Array.from(text.matchAll(pattern), (match) => match[1] ?? ''),
  )
  return [...quoted, ...text.split(/[\s'"`;|&<>(),=]+/)].filter((word) => /[^/]/.test(word))
}

/** Where a path leads, and also where its last name lies, since removing a link changes the link's own folder. */
function locations({ path, glob }: PathPattern, cwd: string): string[] {
  const full = path.replace(/^~(?=\/|$)/, homedir())
  try {
    const matches = glob ? expandGlob(cwd, full) : []
    return (matches.length > 0 ? matches : [full]).flatMap((each) => [
      resolveLinks(cwd, each),
      join(resolveLinks(cwd, dirname(each)), basename(each)),
    ])
  } catch {
    // A glob with too many matches counts as the folder that it starts from.
    return glob ? locations({ path: dirname(`${full.replace(/[*?[].*$/s, '')}x`), glob: false }, cwd) : []
  }
}
