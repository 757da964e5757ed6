import { compileWithin, type GrantedPaths } from '../paths/closed'
import { foldPath } from '../paths/fold'
import { shareAPath } from '../paths/intersect'
import { compileScope, namesOneFile } from '../paths/scope'
import type { ReviewRule } from '../policy'

/** A rule's path covers what is below it too, in any letter case. One with no slash at all is a name in any folder. */
function patternsOf(path: string): string[] {
  const pattern = foldPath(path.includes('/') ? path.replace(/^\//, '') : `**/${path}`)
  if (path.endsWith('/') || pattern.endsWith('**')) return [`${pattern.replace(/\/?(\*\*)?$/, '')}/`]
  // `docs/*` and `*.sql` speak of files.
  return pattern.split('/').at(-1)?.includes('*') ? [pattern] : [pattern, `${pattern}/`]
}

/** The entries of a grant under which the agent could change one of a rule's paths. */
export function entriesReaching(
  { paths }: Pick<ReviewRule, 'paths'>,
  { files, except }: GrantedPaths,
): string[] {
  const isClosed = compileWithin(except)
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
