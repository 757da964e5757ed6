import { shared } from '@/lib/infra/shared'
import { doJob, type JobArguments, type JobName, type JobResult } from './table'

export type JobRunner = (name: JobName, args: unknown[]) => Promise<unknown>

/** The worst input of this size takes about as long as starting a thread does. */
export const SMALL_JOB_SIZE = 64 * 1024

const state = shared('jobs', (): { forLarge: JobRunner | null } => ({ forLarge: null }))

/** The server has threads for large jobs. Any other process does them itself. */
export function runLargeJobsWith(runner: JobRunner): void {
  state.forLarge = runner
}

/** Keeps a large input, `size` characters or bytes, from holding up other requests. Call it before a transaction. */
export function runJob<Name extends JobName>(
  name: Name,
  size: number,
  ...args: JobArguments<Name>
): Promise<JobResult<Name>> {
  const run = (size > SMALL_JOB_SIZE && state.forLarge) || doJob
  return run(name, args) as Promise<JobResult<Name>>
}
