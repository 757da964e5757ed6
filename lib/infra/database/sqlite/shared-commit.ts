import { AsyncResource } from 'node:async_hooks'
import { setImmediate as letOthersArrive } from 'node:timers/promises'
import type { Transact, Transaction } from '../connection'
import type { OpenTransaction } from './adapter'

/** No further writer joins a commit after this long, so that the first is not kept waiting. */
const GATHER_MS = 10

/** One real transaction, which commits if `work` resolves. */
type Begin = (work: (tx: Transaction, open: OpenTransaction) => Promise<void>) => Promise<void>

interface Writer {
  work(tx: Transaction): Promise<unknown>
  /** So that what it logs carries the id of its own request. */
  context: AsyncResource
  resolve(result: unknown): void
  reject(error: unknown): void
}

/**
 * Writers that wait at the same moment share one commit, and so one sync of the disk. Each has a savepoint,
 * so one that fails takes back only its own writes. None hears its outcome before the commit is durable.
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
            // It may still have statements on their way, so nobody comes after it.
            await open.undoWriter()
            outcomes.push(() => reject(error))
            return
          }
          if (performance.now() > deadline) return
        }
      })
    } catch (error) {
      // If it never started, those who came meanwhile get an attempt of their own.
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
