import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import type { Call } from '../access/caller'
import { changeBranch } from '../work-tree/branches'
import type { RunDraft } from './verb'
import { runView } from './view'
import { writeRun } from './write-run'

export function updateRun(call: Call, { id, title, branch }: InputOf<'updateRun'>): Promise<Run> {
  return writeRun<Run>(call, id, async (write) => {
    const { tx, run } = write
    const moved = branch && branch !== run.branch ? await changeBranch(write, branch) : { run, events: [] }
    const retitled: RunDraft[] =
      title && title !== run.title ? [{ event_type: 'title_changed', details: { title } }] : []
    const [first, ...rest] = [...retitled, ...moved.events]
    if (!first) {
      return { unchanged: await runView(tx, run) }
    }
    return {
      run: { ...moved.run, title: title ?? run.title },
      events: [first, ...rest],
      answer: (saved) => runView(tx, saved),
    }
  })
}
