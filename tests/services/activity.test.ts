import { expect, test, vi } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { addFilePatch } from '../support/plans'
import { reportedFile } from '../support/reported-file'
import { http } from './support/http'
import { workspace } from './support/workspace'

const { agent, owner, reviewer, project, planned, started } = await workspace({
  policy: { required_approvals: 2 },
})
await database().user.update({ where: { email: owner.email }, data: { name: '=Dana' } })

async function approvedAfter(seconds: number) {
  vi.setSystemTime(Date.now() + 1000)
  const id = await planned({ files: ['new.ts'], tasks: ['One'] })
  vi.setSystemTime(Date.now() + seconds * 1000)
  for (const member of [owner, reviewer]) await member('act', { id, revision: 1 })
  return id
}
const [completed, stopped, drifted] = [
  await approvedAfter(10),
  await approvedAfter(60),
  await approvedAfter(600),
]
await agent('applyDiff', { id: completed, patch: addFilePatch('new.ts') })
await agent('reportResult', { id: completed, status: 'completed', tasks: [{ task: 'One', status: 'done' }] })
await agent('applyDiff', { id: stopped, patch: addFilePatch('new.ts') })
await reviewer('revoke', { id: stopped })
await reviewer('revertCommits', { id: stopped })
const { seq } = await agent('checkToolCall', { id: drifted, tool: 'Bash', kind: 'shell', command: 'make' })
await agent('reportWorkTree', { id: drifted, call_seq: seq, files: [reportedFile('stray.ts', 'drift')] })
await started()

test('the figures add up by person and by project, and leave out a run that only talked', async () => {
  const figures = {
    runs: 3,
    completed: 1,
    failed: 0,
    stopped: 1,
    files_changed: 2,
    lines_added: 2,
    lines_removed: 0,
    median_wait_seconds: 60,
    approvals_per_finished_run: 2,
    runs_with_drift: 1,
    runs_undone: 1,
  }
  expect(await reviewer('getActivity', {})).toMatchObject({
    total: figures,
    people: [{ owner: { email: owner.email }, ...figures }],
    projects: [{ project: { id: project.id }, ...figures }],
  })
  expect((await reviewer('getActivity', { to: '2020-01-01' })).total).toMatchObject({
    runs: 0,
    median_wait_seconds: null,
  })
})

test.each([
  [{ status: 'completed' }, completed],
  [{ status: 'stopped' }, stopped],
  [{ has: 'drift' }, drifted],
  [{ has: 'undo' }, stopped],
])('the link %j of a figure lists its runs', async (filter, id) => {
  expect((await reviewer('listRuns', { ...filter, owner: owner.email })).runs).toMatchObject([{ id }])
})

test('the export has the same figures, and a name in it is no formula', async () => {
  const { response } = await http('GET', '/activity.csv', { token: reviewer.token })
  expect((await response.text()).split('\r\n')[2]).toBe(`person,'=Dana,${owner.email},3,1,0,1,2,2,0,60,2,1,1`)
})
