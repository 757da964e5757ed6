import { isActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { patchTooLarge } from '@/lib/domain/patch/problems'
import { runJob, SMALL_JOB_SIZE } from '../jobs/run'
import type { PatchCommit, PatchPlace, PatchRequest } from './commit-patch'
import { touchedPaths } from './describe'
import { openQuarantine } from './quarantine'
import { openRepository, type Repository } from './repository'

/** Of the files that a small patch edits. A line of them costs far less than a line of the patch. */
const SMALL_ROOM = 512 * 1024

export type StageRequest = PatchRequest & { repositoryPath: string }

export type StagedCommit = PatchCommit & {
  parent: string | null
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
  if (request.patch.length > LIMITS.patchBytes) throw patchTooLarge('patchBytes')
  const repository = await openRepository(request.repositoryPath)
  const { gitDirectory: quarantineDirectory, discard } = await openQuarantine(repository)
  const place = { repository, quarantineDirectory }
  try {
    const built =
      (await commitIfSmall(request, place)) ??
      (await runJob('commitPatch', Infinity, request, { ...place, room: LIMITS.patchContentBytes }))
    return { ...built, ...place, parent: request.parent, paths: touchedPaths(built.files), discard }
  } catch (error) {
    await discard()
    throw error
  }
}

/** Only trying shows whether a small patch edits large files. */
async function commitIfSmall(
  request: PatchRequest,
  place: Omit<PatchPlace, 'room'>,
): Promise<PatchCommit | null> {
  const size = request.patch.length
  if (size > SMALL_JOB_SIZE) return null
  return runJob('commitPatch', size, request, { ...place, room: SMALL_ROOM }).catch((error: unknown) => {
    if (isActgateError(error) && error.code === 'too_large') return null
    throw error
  })
}
