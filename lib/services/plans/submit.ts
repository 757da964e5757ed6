import type { InputOf } from '@/lib/contracts/operations'
import type { Submission } from '@/lib/contracts/operations/plans'
import { companionsOf } from '@/lib/domain/paths/companions'
import { normalizeScope } from '@/lib/domain/paths/normalize'
import { runJob } from '@/lib/infra/jobs/run'
import type { Call } from '../access/caller'
import { writeRun } from '../runs/write-run'
import { addRevision } from './add-revision'

export async function submitPlan(call: Call, input: InputOf<'submitPlan'>): Promise<Submission> {
  const { markdown } = input
  const files = input.files ? normalizeScope(input.files) : undefined
  // Read before the lock is taken. Whether a scope is needed depends on the mode, which is known after.
  const reading = await runJob('readPlan', markdown.length, markdown, { requiresScope: false, files })

  return writeRun(call, input.id, (write) =>
    addRevision(write, {
      ...reading,
      markdown,
      companions: companionsOf(reading.files, write.run.project.policy.companions),
      amendment_reason: null,
    }),
  )
}
