import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { ActgateError } from '@/lib/domain/errors'
import { runLargeJobsWith } from '@/lib/infra/jobs/run'
import type { JobName } from '@/lib/infra/jobs/table'
import { createKeyedQueue } from '@/lib/infra/keyed-queue'
import { packageRoot } from '@/lib/infra/package-root'

export interface JobRequest {
  name: JobName
  args: unknown[]
}

export type JobOutcome = { result: unknown } | { refusal: Pick<ActgateError, 'code' | 'message' | 'details'> }

const LONGEST_JOB_SECONDS = 120
const HEAP_MEBIBYTES = 1024

/**
 * Gives each large job a new thread, whose memory goes back to the system when it ends. Jobs of one kind run one
 * after another, which bounds that memory, and a patch never delays a gate decision.
 */
export function startJobThreads(): void {
  const entry = join(packageRoot(), 'cli', 'job-thread.js')
  // Run from source, there is no bundle for a thread to load.
  if (!existsSync(entry)) return
  const enqueue = createKeyedQueue()
  runLargeJobsWith((name, args) => enqueue(name, () => inThread(entry, { name, args })))
}

async function inThread(entry: string, request: JobRequest): Promise<unknown> {
  const resourceLimits = { maxOldGenerationSizeMb: HEAP_MEBIBYTES }
  const thread = new Worker(entry, { workerData: request, resourceLimits })
  const signal = AbortSignal.timeout(LONGEST_JOB_SECONDS * 1000)
  // Once the job is given up, nobody else listens for the thread's failure.
  thread.on('error', () => {})
  try {
    const [outcome] = (await once(thread, 'message', { signal })) as [JobOutcome]
    if ('result' in outcome) return outcome.result
    throw new ActgateError(outcome.refusal.code, outcome.refusal.message, outcome.refusal.details)
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ABORT_ERR') throw tooCostly(`more than ${LONGEST_JOB_SECONDS} seconds`)
    throw code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooCostly('more memory than the server may use') : error
  } finally {
    await thread.terminate()
  }
}

function tooCostly(cost: string): ActgateError {
  return new ActgateError('too_large', `Reading this request takes ${cost}. Send it in smaller parts.`)
}
