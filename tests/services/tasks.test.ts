import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest'
import { TASK_STATUSES, type TaskStatus } from '@/lib/domain/tasks/status'
import { addFilePatch, planText } from '../support/plans'
import { workspace } from './support/workspace'

let space: Awaited<ReturnType<typeof workspace>>
beforeAll(async () => {
  space = await workspace()
})

const set = (id: string, task: string, status: TaskStatus, note?: string) =>
  space.agent('updateTask', { id, task, status, note })

// Written out from the manual, and not read from the table under test.
const MAY_BECOME = {
  not_started: 'waiting in_progress done cancelled problem',
  waiting: 'in_progress done cancelled problem',
  in_progress: 'done cancelled problem',
  done: 'problem',
  cancelled: '',
  problem: 'waiting in_progress done cancelled',
}

it('makes tasks of the first 10,000 rows, and says how many are left over', async () => {
  const id = await space.planned()
  const names = Array.from({ length: 10_003 }, (_, index) => `Change module ${index}`)
  const { tasks, advice, complete } = await space.agent('submitPlan', {
    id,
    markdown: planText({ tasks: names }),
  })
  expect(tasks.map((task) => task.name)).toEqual(names.slice(0, 10_000))
  expect([complete, advice]).toEqual([true, [expect.stringContaining('other 3 ')]])
})

describe('a task', () => {
  it.each(TASK_STATUSES)('that is %s may become what the table allows, and nothing else', async (from) => {
    const id = await space.planned({ tasks: TASK_STATUSES.map((to) => `Try ${to.replace('_', ' ')}`) })
    for (const [index, to] of TASK_STATUSES.entries()) {
      await set(id, `task_${index + 1}`, from)
      const outcome = await set(id, `task_${index + 1}`, to).then(
        (run) => run.tasks[index]?.status,
        (error) => error.code,
      )
      const isAllowed = to === from || MAY_BECOME[from].split(' ').includes(to)
      expect(outcome, `${from} to ${to}`).toBe(isAllowed ? to : 'invalid_transition')
    }
  })

  it('starts and finishes while the Act holds', async () => {
    const id = await space.acting({ files: ['new.ts'] })
    const { act } = await space.agent('getRun', { id })
    await set(id, 'task_1', 'in_progress')
    expect((await set(id, 'task_1', 'done')).act).toEqual({ ...act, delivered: true })
    expect((await space.agent('applyDiff', { id, patch: addFilePatch('new.ts') })).files).toEqual(['new.ts'])
  })

  it('that is in progress waits from the end of an Act until the next', async () => {
    vi.useFakeTimers({ toFake: ['Date'] })
    onTestFinished(() => void vi.useRealTimers())
    const pass = (seconds: number) => vi.setSystemTime(Date.now() + seconds * 1000)
    const id = await space.acting()
    await set(id, 'task_1', 'in_progress')
    pass(1)
    await space.reviewer('revoke', { id })
    pass(20)
    await space.reviewer('act', { id, revision: 1 })
    pass(3)
    await space.reviewer('revoke', { id })
    await set(id, 'task_2', 'waiting')
    pass(40)
    expect((await set(id, 'task_1', 'done')).tasks[0]).toMatchObject({ working_ms: 4000, waiting_ms: 60_000 })

    // Work that begins in Plan, as it does in a mode that changes no file, is not a wait.
    await set(id, 'task_2', 'in_progress')
    pass(5)
    expect((await set(id, 'task_2', 'done')).tasks[1]).toMatchObject({ working_ms: 5000, waiting_ms: 40_000 })
  })

  it('records nothing when it is given the same status again', async () => {
    const id = await space.acting()
    const { seq } = await set(id, 'task_1', 'in_progress', 'Half way')
    expect(await set(id, 'task_1', 'in_progress')).toMatchObject({ seq, tasks: [{ note: 'Half way' }, {}] })
  })

  it('is found by its name, and takes a status as people spell it', async () => {
    const id = await space.acting()
    const run = await set(id, ' change THE greeting', 'In-Progress' as TaskStatus)
    expect(run.tasks[0]?.status).toBe('in_progress')
    await expect(set(id, 'Paint it', 'done')).rejects.toThrow('task_2 Check the output')
  })

  it('links to the work done while it was in progress, and is unverified without any', async () => {
    const id = await space.acting({ files: ['lib/'] })
    await space.agent('applyDiff', { id, patch: addFilePatch('lib/before.ts') })
    await set(id, 'task_1', 'in_progress')
    const { commit } = await space.agent('applyDiff', { id, patch: addFilePatch('lib/during.ts') })
    await set(id, 'task_1', 'done')
    await set(id, 'task_2', 'in_progress')

    expect((await set(id, 'task_2', 'done')).tasks).toMatchObject([
      { evidence_count: 1, unverified: false },
      { evidence_count: 0, unverified: true },
    ])
    expect((await space.agent('getTaskEvidence', { id, task: 'task_1' })).events).toMatchObject([
      { details: { commit } },
    ])
  })

  it('keeps its id and status across revisions, and leaves the table with its row', async () => {
    const id = await space.planned({ tasks: ['Write', 'Test', 'Ship'] })
    await set(id, 'Write', 'done')
    await space.agent('addTask', { id, name: 'Ask about the copy' })
    const answer = await space.agent('submitPlan', {
      id,
      markdown: planText({ tasks: ['Review', 'write', 'Test'] }),
    })
    expect(answer.tasks.map((task) => [task.id, task.name, task.status])).toEqual([
      ['task_5', 'Review', 'not_started'],
      ['task_1', 'write', 'done'],
      ['task_2', 'Test', 'not_started'],
      ['task_4', 'Ask about the copy', 'not_started'],
    ])
  })

  it('that is a problem keeps a run in the inbox until a person resumes it', async () => {
    const id = await space.acting()
    await set(id, 'task_1', 'problem', 'No access to the registry')
    expect((await set(id, 'task_1', 'in_progress')).waiting_for).toBe('problem')
    expect((await space.reviewer('act', { id, revision: 1 })).waiting_for).toBeNull()
  })

  it("shows in the Markdown table, in the project's language", async () => {
    const { agent, acting } = await workspace({ policy: { language: 'zh' } })
    const id = await acting({ tasks: ['编写计数器', '接入登录流程'] })
    const run = await agent('updateTask', { id, task: 'task_1', status: 'problem', note: '配置格式错误' })
    expect(run.progress_markdown).toContain('## 当前任务进度')
    expect(run.progress_markdown).toContain('| ⚠️ 编写计数器 | 出现问题（配置格式错误） |')
  })
})
