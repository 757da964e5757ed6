import { compileClosed, type GrantedPaths } from '../paths/closed'
import { foldPath } from '../paths/fold'
import { shareAPath } from '../paths/intersect'
import { compileFolderScope, compileScope, namesOneFile } from '../paths/scope'
import type { ReviewRule } from '../policy'

/** A rule's path covers what is below it too, in any letter case. One with no slash at all is a name in any folder. */
function patternsOf(path: string): string[] {
  const pattern = foldPath(path.includes('/') ? path.replace(/^\//, '') : `**/${path}`)
  if (path.endsWith('/') || pattern.endsWith('**')) return [`${pattern.replace(/\/?(\*\*)?$/, '')}/`]
  // `docs/*` and `*.sql` speak of files, while `src/auth*` may be a folder.
  return /(^|\/)\*(\.[^/]*)?$/.test(pattern) ? [pattern] : [pattern, `${pattern}/`]
}

/** The entries of a grant under which the agent could change one of a rule's paths. */
export function entriesReaching(
  { paths }: Pick<ReviewRule, 'paths'>,
  { files, except }: GrantedPaths,
): string[] {
  const isClosed = compileSurelyClosed(except)
  const patterns = paths
    .flatMap(patternsOf)
    .map((each) => (each === '/' ? '**' : each))
    .filter((each) => !isClosed(each))
  const isRuled = compileScope(patterns)
  return files.filter((entry) => {
    if (isClosed(entry)) return false
    if (namesOneFile(entry)) return isRuled(foldPath(entry))
    const granted = foldPath(entry).replace(/\/$/, '') + (entry.endsWith('/') ? '/' : '')
    return patterns.some((pattern) => shareAPath(granted, pattern))
  })
}

/** Whether the exceptions are certain to close all of an entry: they name it, or close the folder in which it starts. */
function compileSurelyClosed(except: readonly string[]): (entry: string) => boolean {
  const folded = except.map(foldPath)
  const { isClosed } = compileClosed(except)
  const { coversTree } = compileFolderScope(
    folded.map((entry) => (namesOneFile(entry) ? `${entry}/` : entry)),
  )
  return (entry) => {
    if (namesOneFile(entry)) return isClosed(entry)
    const fixedStart = foldPath(entry).split('*')[0] ?? ''
    return (
      folded.includes(foldPath(entry)) || coversTree(fixedStart.slice(0, fixedStart.lastIndexOf('/') + 1))
    )
  }
}
