// Commands that take files away without naming them as writes. The gate needs them only to keep closed paths closed.
import { foldPath } from '../paths/fold'
import { baseName, joinPath, literal, toPattern } from '../shell/argument'
import { splitGitCommand } from '../shell/hazards/git'
import type { DeleteTarget } from '../shell/hazards/types'
import type { SimpleCommand, WrittenPath } from '../shell/types'
import { matchesWildcards } from '../shell/wildcards'

/** What `git rm` removes and `git mv` moves away. */
export function takenByGit({ words, directory }: SimpleCommand): WrittenPath[] {
  if (baseName(words[0]?.text ?? '') !== 'git') return []
  const [flags, [verb, ...rest]] = splitGitCommand(words.slice(1))
  const leavesFiles = rest.some(({ text }) => /^(?:--cached|-n|--dry-run)$/.test(text))
  if ((verb?.text !== 'rm' && verb?.text !== 'mv') || leavesFiles) return []
  const folder = flags.reduce(
    (from, { text }, index) => (flags[index - 1]?.text === '-C' ? joinPath(from, text) : from),
    directory,
  )
  const operands = rest.filter(({ text }) => !text.startsWith('-'))
  return (verb.text === 'mv' ? operands.slice(0, -1) : operands).flatMap(({ text }) => {
    const path = toPattern(literal(text), folder)?.path
    // Git expands a pattern by itself, so it is one whether or not it is quoted.
    return path === undefined ? [] : { path, glob: /[*?]/.test(text), kind: 'tree' as const }
  })
}

/** Whether a delete that goes by name, as `find -name … -delete` does, could match something that is closed. */
export function mayMatchClosedName({ names }: DeleteTarget, except: readonly string[]): boolean {
  return (
    names === undefined ||
    except.some(
      (entry) =>
        /\/$|\*/.test(entry) ||
        names.some((name) => matchesWildcards(foldPath(name), baseName(foldPath(entry)))),
    )
  )
}
