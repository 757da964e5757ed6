import { closeDatabase } from '@/lib/infra/database/client'
import { prepareDatabase } from '@/lib/services/startup'
import { leaveWasmUnoptimized } from './memory'

/** Runs an `admin` command on the database, whether or not a server has it open. */
export async function withDatabase<Result>(work: () => Promise<Result>): Promise<Result> {
  leaveWasmUnoptimized()
  try {
    await prepareDatabase()
    return await work()
  } finally {
    await closeDatabase()
  }
}
