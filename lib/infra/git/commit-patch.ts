import type { FileChange } from '@/lib/domain/changes/file-change'
import type { Language } from '@/lib/domain/language'
import { commitMessage, messageFromSubjects, type Trailer } from '@/lib/domain/patch/commit-message'
import { parsePatch } from '@/lib/domain/patch/parse'
import { invalidPatch, PatchError } from '@/lib/domain/patch/problems'
import { PATCH_TEXT } from '@/lib/i18n/catalogs/patch'
import { localize } from '@/lib/i18n/translate'
import { buildCommit } from './build-commit'
import { describeChanges } from './describe'
import { neededBlobs, patchTree } from './patch-tree'
import type { Repository } from './repository'
import { readBlobs, readTree } from './tree'

export type PatchRequest = {
  parent: string | null
  patch: Uint8Array
  message: string | undefined
  /** Used when there is neither a message nor a `git format-patch` subject. */
  fallbackMessage: string
  trailers: readonly Trailer[]
  author: { name: string; email: string }
  date: Date
  /** Of the errors about the patch. English by default. */
  language?: Language
}

export type PatchPlace = {
  repository: Repository
  quarantineDirectory: string
  /** How many bytes of files the patch may read and write. */
  room: number
}

export type PatchCommit = { commit: string; message: string; files: FileChange[] }

/** Writes the commit that a patch makes into a quarantine. */
export function commitPatch(request: PatchRequest, place: PatchPlace): Promise<PatchCommit> {
  return build(request, place).catch((error: unknown) => {
    if (error instanceof PatchError) error.message = error.localized[request.language ?? 'en']
    throw error
  })
}

async function build(request: PatchRequest, place: PatchPlace): Promise<PatchCommit> {
  const { parent, patch, author, date } = request
  const { repository, quarantineDirectory, room } = place
  const git = { gitDirectory: quarantineDirectory, cwd: quarantineDirectory }
  const tree = await readTree(git, repository, parent)
  const bytes = Buffer.from(patch.buffer, patch.byteOffset, patch.length)
  const steps = parsePatch(bytes, (path) => tree.has(path))
  const blobs = await readBlobs({ ...git, maxOutputBytes: room }, repository, neededBlobs(steps, tree))
  const edits = patchTree(steps, tree, { blobs, objectFormat: repository.objectFormat, room })
  if (edits.size === 0) throw invalidPatch(localize(PATCH_TEXT, 'syntax.changesNothing'))

  const subjects = messageFromSubjects(steps.flatMap((step) => step.subject ?? []))
  const message = commitMessage([request.message, subjects, request.fallbackMessage], request.trailers)
  const commit = await buildCommit(git, edits, { parent, message, author, date })
  // The gate judges what the commit really changes, not what the patch was read to say.
  return { commit, message, files: await describeChanges(git, parent, commit) }
}
