import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { modeOf } from '@/lib/domain/modes'
import type { Call } from '../access/caller'
import { resolveRunMode } from '../modes/table'
import { reassessRevision } from '../plans/reassess'
import { move } from '../runs/move'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'

export function changeMode(call: Call, input: InputOf<'changeMode'>): Promise<Run> {
  return writeRun(call, input.id, async (write) => {
    const { tx, run } = write
    const resolved = await resolveRunMode(tx, run.id, input.mode_id)
    const modeId = resolved.details.mode_id
    if (modeId === run.modeId) {
      return { unchanged: await runView(tx, run) }
    }
    const moved = await move(write, 'mode_changed')
    const revisionComplete = await reassessRevision(write, modeOf(modeId))
    return {
      run: { ...moved.run, modeId, modeDefaulted: false, revisionComplete },
      events: [
        { ...resolved, details: { ...resolved.details, previous_mode_id: run.modeId } },
        ...moved.events,
      ],
      answer: (saved) => runView(tx, saved),
    }
  })
}
