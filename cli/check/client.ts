import type { Check } from '@/lib/contracts/resources/check'
import { ActgateError } from '@/lib/domain/errors'
import type { ActgateClient } from '@/sdk/client'
import { apiClient } from '../connection/api'
import { findConnection } from '../connection/join'
import { branchName, findBranch } from './branch'
import type { BranchFile } from './files'
import { readRange } from './range'

/** No default address: in CI, a missing setting must not send the token to whatever listens locally. */
export async function connectedClient(): Promise<ActgateClient> {
  const connection = await findConnection(process.cwd())
  if (!connection) {
    const message =
      'Set ACTGATE_URL and ACTGATE_TOKEN, or run this in a repository that `actgate connect` has set up.'
    throw new ActgateError('unauthorized', message)
  }
  return apiClient(connection)
}

export interface BranchOptions {
  base: string
  run?: string[]
  branch?: string
  project?: string
}

/** Has the server judge what HEAD changes. */
export async function checkBranch(options: BranchOptions): Promise<{ result: Check; files: BranchFile[] }> {
  const folder = process.cwd()
  const request = {
    ...(await readRange(folder, options.base.trim())),
    // A workflow often passes a variable that is empty outside pull requests.
    branch: branchName(options.branch ?? '') || (await findBranch(folder)),
    runs: options.run?.map((id) => id.trim()),
    project: options.project,
  }
  const client = await connectedClient()
  return {
    result: await withinTime((signal) => client.checkBranch(request, { signal })),
    files: request.files,
  }
}

const LONGEST_WAIT_MS = 60_000

/** A server that accepts the connection and never answers must fail the job too. */
export async function withinTime<Answer>(request: (signal: AbortSignal) => Promise<Answer>): Promise<Answer> {
  const signal = AbortSignal.timeout(LONGEST_WAIT_MS)
  try {
    return await request(signal)
  } catch (error) {
    if (!signal.aborted) throw error
    throw new ActgateError('unavailable', `Actgate did not answer within ${LONGEST_WAIT_MS / 1000} seconds.`)
  }
}
