// The entry of a thread that does one large job for the server.
import { parentPort, workerData } from 'node:worker_threads'
import { isActgateError } from '@/lib/domain/errors'
import { doJob } from '@/lib/infra/jobs/table'
import type { JobOutcome, JobRequest } from './server/job-threads'

async function outcomeOf({ name, args }: JobRequest): Promise<JobOutcome> {
  try {
    return { result: await doJob(name, args) }
  } catch (error) {
    if (!isActgateError(error)) throw error
    // An error loses its own fields on the way between threads.
    return { refusal: { code: error.code, message: error.message, details: error.details } }
  }
}

parentPort?.postMessage(await outcomeOf(workerData))
