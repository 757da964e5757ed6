import { scopeCaution } from '../paths/caution'
import { compileProtection } from '../paths/protected'
import { compileScope, namesOneFile } from '../paths/scope'
import type { StandingApproval } from '../policy'
import { isSecretFile } from '../secrets/files'

/**
 * Whether a standing approval covers a plan. Its companions, such as lock files, have to lie within it too.
 * The `earlier` files count against the limit, so that a large change cannot pass as several small ones.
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
