import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { afterEvent } from '@/lib/domain/phase/after-act'
import type { Call } from '../access/caller'
import { dropApprovals } from '../approvals/record'
import { withdrawRequests } from '../requests/allowances'
import { move } from './move'
import { runView } from './view'
import { writeRun } from './write-run'

export function closeRun(call: Call, { id }: InputOf<'closeRun'>): Promise<Run> {
  return writeRun<Run>(call, id, async (write) => {
    const { tx, run } = write
    if (run.closed) return { unchanged: await runView(tx, run) }
    const moved =
      run.phase === 'act'
        ? await move(write, 'stop')
        : { run: { ...(await dropApprovals(tx, run)), ...afterEvent('stop', null) }, events: [] }
    return {
      run: { ...(await withdrawRequests(tx, moved.run)).run, closed: true },
      events: [{ event_type: 'run_closed', details: {} }, ...moved.events],
      answer: (saved) => runView(tx, saved),
    }
  })
}

export function reopenRun(call: Call, { id }: InputOf<'reopenRun'>): Promise<Run> {
  return writeRun<Run>(call, id, async ({ tx, run }) => {
    if (!run.closed) return { unchanged: await runView(tx, run) }
    return {
      run: { ...run, closed: false },
      events: [{ event_type: 'run_reopened', details: {} }],
      answer: (saved) => runView(tx, saved),
    }
  })
}

/** An Act goes on, because the user may resume the conversation. */
export function endConversation(call: Call, { id }: InputOf<'endConversation'>): Promise<Run> {
  return writeRun<Run>(call, id, async ({ tx, run }) => {
    if (run.conversationEnded && run.followUpsUntil === null) return { unchanged: await runView(tx, run) }
    return {
      run: { ...run, conversationEnded: true, followUpsUntil: null },
      events: [{ event_type: 'conversation_ended', details: {} }],
      answer: (saved) => runView(tx, saved),
    }
  })
}
