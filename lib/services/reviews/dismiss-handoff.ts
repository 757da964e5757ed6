import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { ActgateError } from '@/lib/domain/errors'
import { notice } from '@/lib/domain/phase/notices'
import type { Call } from '../access/caller'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'

export function dismissHandoff(call: Call, { id, reason }: InputOf<'dismissHandoff'>): Promise<Run> {
  return writeRun(call, id, async ({ tx, run, caller }) => {
    if (!run.handoffOpen || run.handoffId === null) {
      throw new ActgateError('invalid_transition', notice(run.project.policy.language, 'noOpenHandoff'))
    }
    await tx.handoff.update({
      where: { id: run.handoffId },
      data: { dismissedBy: caller.user.name, dismissalReason: reason },
    })
    return {
      run: { ...run, handoffOpen: false },
      events: [{ event_type: 'handoff_dismissed', details: { handoff_id: run.handoffId, reason } }],
      answer: (saved) => runView(tx, saved),
    }
  })
}
