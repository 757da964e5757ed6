// Where on this machine a shell command may write, as far as its text shows.
import { homedir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { baseName, display, isKnownText } from '@/lib/domain/shell/argument'
import { classifyCommand } from '@/lib/domain/shell/classify'
import type { Classification, PathPattern, SimpleCommand } from '@/lib/domain/shell/types'
import { expandGlob } from './inspect/glob'
import { resolveLinks } from './inspect/resolve'

/** All paths are absolute, with their links followed. */
export interface Reach {
  /** The paths that it writes, and the folders in which a program of unknown effect runs. */
  written: string[]
  /** The folders that it deletes, moves or rewrites, with all that is below them. */
  removed: string[]
  /** The paths that a program of unknown effect is given. */
  named: string[]
}

const MOST_PATHS = 2000
/** The flags with which git, make, npm and their like are sent to another folder. */
const FOLDER_FLAG = /^(-C|--(prefix|cwd|dir|directory|git-dir|work-tree|manifest-path))$/
const REWRITING_FLAG = /^(--write|--fix|--in-place|-w|-i)$/
/** Their other arguments are messages and sources. */
const WRITES_ONLY_ITS_FOLDER = /^(git|gh|glab)$/
const INTERPRETER = /^(node|deno|bun|tsx|python[\d.]*|ruby|perl|php|(ba|z|da)?sh)$/

export function reachOfCommand(command: string, cwd: string): Reach {
  let classified: Classification
  try {
    classified = classifyCommand(command, { cwd, home: homedir() })
  } catch {
    // It is past the limits, which the gate of its folder refuses.
    return { written: [cwd], removed: [], named: [] }
  }
  const { writes, commands, unknownSyntax } = classified
  const unknown = commands.filter(({ effect }) => effect === 'unknown')
  const deleted = commands
    .flatMap(({ hazards = [] }) => hazards)
    .flatMap((hazard) => (hazard.kind === 'delete' ? (hazard.targets ?? []) : []))
  const rewritten = unknown
    .filter(({ words }) => words.some(({ text }) => REWRITING_FLAG.test(text)) && !isInterpreter(words))
    .flatMap((each) => argumentsOf(each))
  // The value of a loop's variable is unknown, and the text around the loop may still show the folder.
  const isPartlyKnown =
    unknownSyntax.length > 0 || unknown.some(({ words }) => words.some(({ text }) => !isKnownText(text)))

  const found = (patterns: PathPattern[]): string[] => [
    ...new Set(patterns.slice(0, MOST_PATHS).flatMap((pattern) => locations(pattern, cwd))),
  ]
  return {
    written: found([...writes, ...deleted, ...rewritten, ...unknown.map(folderOf)]),
    removed: found([...writes.filter(({ unlinks, source }) => unlinks && !source), ...deleted, ...rewritten]),
    named: found([
      ...unknown.flatMap((each) => argumentsOf(each, true)),
      ...(isPartlyKnown ? ['.', ...pathsIn(command)].map((path) => ({ path, glob: false })) : []),
    ]),
  }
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
  const inner = inCode ? [...given.map(({ text }) => display(text)), input].flatMap(pathsIn) : []
  return [...whole, ...inner.map((path) => from(directory, path))]
}

/** Each quoted text and each word that has a slash in it. */
function pathsIn(text: string): string[] {
  const quoted = [/"([^"\n]*)"/g, /'([^'\n]*)'/g].flatMap((pattern) =>
    Array.from(text.matchAll(pattern), (match) => match[1] ?? ''),
  )
  return [...quoted, ...text.split(/[\s'"`;|&<>(),=]+/)].filter((word) => word.includes('/'))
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
