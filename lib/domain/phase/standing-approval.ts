import { scopeCaution } from '../paths/caution'
import { compileProtection } from '../paths/protected'
import { compileScope, namesOneFile } from '../paths/scope'
import type { StandingApproval } from '../policy'
import { isSecretFile } from '../secrets/files'

/**
 * Whether a standing approval, which an admin gives in advance for small plans, covers this plan. Companion files, such as
 * lock files, must lie within the approval's paths too. `earlier` files were granted the same way before. They count against
 * `max_files`, so that a large change cannot pass as several small ones.
 */
export function coversPlan(
  { paths, max_files }: StandingApproval,
  { files, companions, earlier }: Record<'files' | 'companions' | 'earlier', readonly string[]>,
  protectedPaths: readonly string[],
): boolean {
  const [isWithin, isProtected] = [compileScope(paths), compileProtection(protectedPaths)]
  const isCovered = (path: string): boolean =>
    namesOneFile(path) &&
    isWithin(path) &&
    scopeCaution(path) === null &&
    !isSecretFile(path) &&
    !isProtected(path)
  return (
    files.length > 0 &&
    new Set([...earlier, ...files]).size <= max_files &&
    [...files, ...companions].every(isCovered)
  )
}
