import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import type { Call } from '../access/caller'
import { runView } from './view'
import { writeRun } from './write-run'

export function updateRun(call: Call, { id, title, branch }: InputOf<'updateRun'>): Promise<Run> {
  return writeRun<Run>(call, id, async ({ tx, run }) => {
    const changed = {
      ...(title && title !== run.title ? { title } : {}),
      ...(branch && branch !== run.branch ? { branch } : {}),
    }
    if (Object.keys(changed).length === 0) {
      return { unchanged: await runView(tx, run) }
    }
    return {
      run: { ...run, ...changed },
      events: [{ event_type: 'run_updated', details: changed }],
      answer: (saved) => runView(tx, saved),
    }
  })
}
