import { quotePath } from '../diff/unified'
import type { Omission } from './file-change'
import type { NetFile } from './net-files'

const REASONS: Record<Omission, string> = {
  binary: 'it is binary',
  secret: 'it is a secret file',
  masked: 'its diff holds a masked secret, or text that is not UTF-8',
  not_kept: 'its diff was too large to keep',
  special: 'it is a submodule or a setting of git, or it changed between a file and a link',
  interleaved: "it changed in other ways between the run's edits",
}

/** The parts of a patch for `git apply`, which skips the comments that name what was left out. */
export function resultPatch(files: readonly NetFile[]): string[] {
  const leftOut = files.flatMap(({ path, omitted }) =>
    omitted ? `# This patch cannot hold ${quotePath(path)}: ${REASONS[omitted]}.\n` : [],
  )
  return [...leftOut, ...files.flatMap(({ patch, omitted }) => (omitted ? [] : (patch ?? [])))]
}
