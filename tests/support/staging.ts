import { type StageRequest, stageCommit } from '@/lib/infra/git/stage'
import type { ScratchRepository } from './git'

export function stage(
  repository: ScratchRepository,
  patch: string | Buffer,
  more: Partial<StageRequest> = {},
) {
  return stageCommit({
    repositoryPath: repository.path,
    parent: more.parent === undefined ? repository.head() : more.parent,
    patch: Buffer.from(patch),
    message: undefined,
    fallbackMessage: 'Sample run',
    trailers: [['Actgate-Run', 'run1']],
    author: { name: 'Agent', email: 'agent@example.com' },
    date: new Date('2026-01-02T03:04:05Z'),
    ...more,
  })
}

/** Stages a patch, and returns the commit with what git says of its tree. */
export async function stageTree(
  repository: ScratchRepository,
  patch: string | Buffer,
  more: Partial<StageRequest> = {},
) {
  const staged = await stage(repository, patch, more)
  try {
    const args = ['--git-dir', staged.quarantineDirectory, 'rev-parse', `${staged.commit}^{tree}`]
    return { ...staged, tree: repository.git(...args) }
  } finally {
    await staged.discard()
  }
}

/** A patch that creates a file holding its own path. */
export function newFilePatch(path: string) {
  return `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+${path}\n`
}
