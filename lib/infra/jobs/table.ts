import { netFiles } from '@/lib/domain/changes/net-files'
import { readMessage } from '@/lib/domain/messages/read'
import { planAfterEdit } from '@/lib/domain/plan/edit'
import { readPlan } from '@/lib/domain/plan/read'
import { planFromFields, planWithFollowUp } from '@/lib/domain/plan/revise'
import { reviewReply } from '@/lib/domain/reply/review'
import { maskPatches } from '@/lib/domain/secrets/patch'
import { classifyCallTersely } from '@/lib/domain/tool-calls/classify'
import { commitPatch } from '../git/commit-patch'

/** Work that can take seconds on input near a limit. Each takes and gives plain data, and needs no database. */
export const JOBS = {
  classifyCall: classifyCallTersely,
  commitPatch,
  maskPatches,
  netFiles,
  planAfterEdit,
  planFromFields,
  planWithFollowUp,
  readMessage,
  readPlan,
  reviewReply,
}

export type JobName = keyof typeof JOBS
export type JobArguments<Name extends JobName> = Parameters<(typeof JOBS)[Name]>
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>

export async function doJob(name: JobName, args: unknown[]): Promise<unknown> {
  return (JOBS[name] as (...args: unknown[]) => unknown)(...args)
}
