import type { FileChange } from '@/lib/domain/changes/file-change'
import type { Language } from '@/lib/domain/language'
import { LIMITS } from '@/lib/domain/limits'
import { commitMessage, messageFromSubjects, type Trailer } from '@/lib/domain/patch/commit-message'
import { parsePatch } from '@/lib/domain/patch/parse'
import { invalidPatch, PatchError, patchTooLarge } from '@/lib/domain/patch/problems'
import { buildCommit } from './build-commit'
import { describeChanges, touchedPaths } from './describe'
import { neededBlobs, patchTree } from './patch-tree'
import { openQuarantine, type Quarantine } from './quarantine'
import { openRepository, type Repository } from './repository'
import { readBlobs, readTree } from './tree'

export { UnsafePatchPaths } from '@/lib/domain/patch/problems'

export type StageRequest = {
  repositoryPath: string
  parent: string | null
  patch: Buffer
  message: string | undefined
  /** Used when there is neither a message nor a `git format-patch` subject. */
  fallbackMessage: string
  trailers: readonly Trailer[]
  author: { name: string; email: string }
  date: Date
  /** Of the errors about the patch. English by default. */
  language?: Language
}

export type StagedCommit = {
  commit: string
  parent: string | null
  message: string
  files: FileChange[]
  /** Every touched path as git reports it, with both sides of a rename. */
  paths: string[]
  repository: Repository
  /** Where the commit's objects wait for a permit. */
  quarantineDirectory: string
  /** Removes the quarantine. Call it whether or not the commit was stored. */
  discard(): Promise<void>
}

/** Turns a patch into a commit that exists only in a quarantine. The repository is only read. */
export async function stageCommit(request: StageRequest): Promise<StagedCommit> {
  let quarantine: Quarantine | undefined
  try {
    if (request.patch.length > LIMITS.patchBytes) throw patchTooLarge('patchBytes')
    const repository = await openRepository(request.repositoryPath)
    quarantine = await openQuarantine(repository)
    return await stageIn(quarantine, repository, request)
  } catch (error) {
    await quarantine?.discard()
    if (error instanceof PatchError) error.message = error.localized[request.language ?? 'en']
    throw error
  }
}

async function stageIn(
  { gitDirectory, discard }: Quarantine,
  repository: Repository,
  request: StageRequest,
): Promise<StagedCommit> {
  const { parent, author, date } = request
  const git = { gitDirectory, cwd: gitDirectory }
  const tree = await readTree(git, repository, parent)
  const steps = parsePatch(request.patch, (path) => tree.has(path))
  const blobs = await readBlobs(git, repository, neededBlobs(steps, tree))
  const contents = { blobs, objectFormat: repository.objectFormat, room: LIMITS.patchContentBytes }
  const edits = patchTree(steps, tree, contents)
  if (edits.size === 0) throw invalidPatch({ en: 'it changes nothing.', zh: '它没有做任何修改。' })

  const subjects = messageFromSubjects(steps.flatMap((step) => step.subject ?? []))
  const message = commitMessage([request.message, subjects, request.fallbackMessage], request.trailers)
  const commit = await buildCommit(git, edits, { parent, message, author, date })
  // The gate judges what the commit really changes, not what the patch was read to say.
  const files = await describeChanges(git, parent, commit)
  const paths = touchedPaths(files)
  return { commit, parent, message, files, paths, repository, quarantineDirectory: gitDirectory, discard }
}
