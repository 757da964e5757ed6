import type { EventDraft } from '@/lib/domain/tape/events'
import type { Transaction } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import type { RunWrite } from '../runs/verb'
import { writeRun } from '../runs/write-run'
import type { Progress } from '../work-tree/drift'
import { writeAdministration } from '../write-administration'

interface Entry {
  event: EventDraft<'branch_checked' | 'changes_claimed'>
  /** Runs once, in the transaction of the first event, and returns the check's id. */
  store(tx: Transaction, now: Date): Promise<string>
  /** What else follows from it on each run. */
  onRun?(write: RunWrite): Promise<Progress>
}

/** Records one event on the tape of each run, or on the administration tape when there is none. */
export async function recordOnTapes(call: Call, runIds: readonly string[], entry: Entry): Promise<string> {
  const [first, ...others] = runIds
  if (first === undefined) {
    return writeAdministration(call, async (tx, now) => ({
      events: [entry.event],
      answer: await entry.store(tx, now),
    }))
  }
  const onTape = (source: Call, runId: string, store: Entry['store']): Promise<string> =>
    writeRun<string>(source, runId, async (write) => {
      const checkId = await store(write.tx, write.now)
      const { run, events } = (await entry.onRun?.(write)) ?? { run: write.run, events: [] }
      return { run, events: [entry.event, ...events], answer: () => checkId }
    })

  const checkId = await onTape(call, first, entry.store)
  for (const runId of others) {
    // Each tape has a key of its own, so a retry finishes what was cut short and repeats nothing.
    const idempotency = call.idempotency && { ...call.idempotency, key: `${call.idempotency.key} ${runId}` }
    await onTape({ ...call, idempotency }, runId, async () => checkId)
  }
  return checkId
}
