import { addFilePatch } from '../../support/plans'
import { workspace } from './workspace'

/** A run in Act on the branch `fix`, with what a test does to it next. */
export async function approved({ policy = {}, follow_ups = false, mode = undefined } = {}) {
  const space = await workspace({ policy })
  const { agent, reviewer } = space
  const id = await space.planned({ files: ['src/a.ts', 'new.ts'], mode })
  await agent('sendMessage', { id, text: 'Greet by name' })
  await agent('updateRun', { id, branch: 'fix' })
  await reviewer('act', { id, revision: 1, follow_ups })
  const check = (fields) => agent('checkToolCall', { id, ...fields })
  const outcomeOf = ({ code, decision }) => code ?? decision
  return {
    ...space,
    id,
    check,
    run: () => agent('getRun', { id }),
    say: (text) => agent('sendMessage', { id, text }),
    shell: async (command) => outcomeOf(await check({ tool: 'Bash', kind: 'shell', command })),
    edit: async (path = 'src/a.ts') => outcomeOf(await check({ tool: 'Edit', kind: 'write', paths: [path] })),
    async complete() {
      if (!mode) await agent('applyDiff', { id, patch: addFilePatch('new.ts') })
      const tasks = ['task_1', 'task_2'].map((task) => ({ task, status: 'done' }))
      await agent('reportResult', { id, status: 'completed', tasks })
    },
  }
}
