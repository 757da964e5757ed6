import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import type { Call } from '../access/caller'
import { move } from '../runs/move'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'

export function revoke(call: Call, input: InputOf<'revoke'>): Promise<Run> {
  return writeRun(call, input.id, async (write) => {
    const moved = await move(write, 'stop', { note: input.reason?.trim() || undefined })
    const [returned] = moved.events
    if (!returned) {
      return { unchanged: await runView(write.tx, write.run) }
    }
    return { run: moved.run, events: [returned], answer: (saved) => runView(write.tx, saved) }
  })
}
