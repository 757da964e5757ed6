import { AsyncResource } from 'node:async_hooks'
import { setImmediate as letOthersArrive } from 'node:timers/promises'
import type { Transact, Transaction } from '../connection'
import type { OpenTransaction } from './adapter'

/** A batch takes no further writer after this long, so that its first writer is not kept waiting for the commit. */
const GATHER_MS = 10

/** One real transaction, which commits if `work` resolves. */
type Begin = (work: (tx: Transaction, open: OpenTransaction) => Promise<void>) => Promise<void>

interface Writer {
  work(tx: Transaction): Promise<unknown>
  /** The caller's async context, so that the writer's log lines carry the id of its own request. */
  context: AsyncResource
  resolve(result: unknown): void
  reject(error: unknown): void
}

/**
 * Group commit for SQLite. Syncing the disk is the slow part of a write, so writers that wait at the same time share one
 * commit. A "writer" is one call of `transaction()`, and a "batch" is the writers in one real SQLite transaction.
 *
 * 1. A writer joins the queue. Each batch starts after one pass of the event loop, so that more writers can arrive.
 * 2. The batch runs the queued writers one after another, each inside its own savepoint.
 * 3. The batch ends when the queue is empty, `GATHER_MS` has passed, or a writer fails. A failed writer is rolled back to its
 *    savepoint, so the work of the writers before it is kept.
 * 4. The batch commits, and only then does each writer get its result or error. If the commit fails, they all fail.
 *
 * Writers run one at a time, so a writer that waits for another `transaction()` would block itself.
 */
export function sharedCommits(begin: Begin): Transact {
  const waiting: Writer[] = []
  let isCommitting = false

  async function commitAll(): Promise<void> {
    isCommitting = true
    while (waiting.length > 0) {
      await letOthersArrive()
      await commitSome()
    }
    isCommitting = false
  }

  async function commitSome(): Promise<void> {
    const waitingAtStart = waiting.length
    const joined: Writer[] = []
    const outcomes: (() => void)[] = []
    try {
      await begin(async (tx, open) => {
        const deadline = performance.now() + GATHER_MS
        for (let writer = waiting.shift(); writer; writer = waiting.shift()) {
          const { work, context, resolve, reject } = writer
          joined.push(writer)
          try {
            open.startWriter()
            const result = await context.runInAsyncScope(work, null, tx)
            open.keepWriter()
            outcomes.push(() => resolve(result))
          } catch (error) {
            // The failed writer may still send statements, which would land in the next writer's savepoint. So the batch ends
            // here.
            await open.undoWriter()
            outcomes.push(() => reject(error))
            return
          }
          if (performance.now() > deadline) return
        }
      })
    } catch (error) {
      // If the transaction could not begin, only the writers that were already waiting fail. Later arrivals get the next
      // batch.
      for (const writer of joined.length > 0 ? joined : waiting.splice(0, waitingAtStart))
        writer.reject(error)
      return
    }
    for (const tell of outcomes) tell()
  }

  return <Result>(work: (tx: Transaction) => Promise<Result>) =>
    new Promise<Result>((resolve, reject) => {
      waiting.push({ work, context: new AsyncResource('actgate.writer'), resolve, reject })
      if (!isCommitting) void commitAll()
    })
}
