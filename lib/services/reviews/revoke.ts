import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { afterEvent } from '@/lib/domain/phase/after-act'
import type { Call } from '../access/caller'
import { dropApprovals } from '../approvals/record'
import { withdrawRequests } from '../requests/allowances'
import { move } from '../runs/move'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'

export function revoke(call: Call, input: InputOf<'revoke'>): Promise<Run> {
  return writeRun(call, input.id, async (write) => {
    const { tx, run, now } = write
    const note = input.reason?.trim() || undefined
    const lastsBeyondAct = [run.shippingUntil, run.followUpsUntil].some(
      (until) => until !== null && until > now,
    )
    if (run.phase === 'plan' && lastsBeyondAct) {
      const { run: stopped, ids } = await withdrawRequests(tx, {
        ...(await dropApprovals(tx, run)),
        ...afterEvent('stop', null),
      })
      const details = { note, ...(ids.length > 0 ? { withdrawn_requests: ids } : {}) }
      return {
        run: stopped,
        events: [{ event_type: 'stopped_after_act', details }],
        answer: (saved) => runView(tx, saved),
      }
    }
    const moved = await move(write, 'stop', { note })
    const [returned] = moved.events
    if (!returned) {
      return { unchanged: await runView(write.tx, write.run) }
    }
    return { run: moved.run, events: [returned], answer: (saved) => runView(write.tx, saved) }
  })
}
