import { scopeCaution } from '../paths/caution'
import { compileProtection } from '../paths/protected'
import { compileScope, namesOneFile } from '../paths/scope'
import type { StandingApproval } from '../policy'
import { isSecretFile } from '../secrets/files'

/** Whether a standing approval covers a plan. Its companions, such as lock files, have to lie within it too. */
export function coversPlan(
  { paths, max_files }: StandingApproval,
  { files, companions }: { files: readonly string[]; companions: readonly string[] },
  protectedPaths: readonly string[],
): boolean {
  const [isWithin, isProtected] = [compileScope(paths), compileProtection(protectedPaths)]
  const isCovered = (path: string): boolean =>
    namesOneFile(path) &&
    isWithin(path) &&
    scopeCaution(path) === null &&
    !isSecretFile(path) &&
    !isProtected(path)
  return files.length > 0 && files.length <= max_files && [...files, ...companions].every(isCovered)
}
