import { describe, expect, it } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { addFilePatch, planText } from '../support/plans'
import { person, workspace } from './support/workspace'

describe('a new run', () => {
  it('starts in Plan and in implementation, and its tape says so first', async () => {
    const { agent, tape } = await workspace()
    const run = await agent('createRun', { title: 'Greet' })
    expect(run).toMatchObject({
      phase: 'plan',
      mode_id: 'implementation',
      mode_defaulted: true,
      plan: null,
      seq: 2,
    })
    expect(await tape(run.id)).toMatchObject([
      {
        event_id: 'event_000001',
        event_type: 'mode_resolved',
        details: { mode_id: 'implementation', mode_defaulted: true, allows_commit: true, allows_diff: true },
      },
      { event_type: 'execution_start', details: { mode: 'implementation', started_at: run.created_at } },
    ])
  })

  it('takes a mode in any letter case, and lists the known ones for an unknown one', async () => {
    const { agent } = await workspace()
    const run = await agent('createRun', { title: 'Sketch', mode_id: ' Design ' })
    expect(run).toMatchObject({ mode_id: 'design', mode_defaulted: false })
    await expect(agent('createRun', { title: 'Ship', mode_id: 'yolo' })).rejects.toMatchObject({
      code: 'unknown_mode',
      message: expect.stringContaining('implementation, design, planning, chat, debug, ops, test, release'),
    })
    expect((await agent('listRuns', {})).runs).toHaveLength(1)
  })

  it('is made once for a session key, however many ask at once', async () => {
    const { agent } = await workspace()
    const runs = await Promise.all(
      [1, 2, 3, 4].map(() => agent('createRun', { title: 'Chat', session_key: 'abc' })),
    )
    expect(new Set(runs.map((run) => run.id)).size).toBe(1)
    expect(runs.filter((run) => !run.resumed)).toHaveLength(1)
  })

  it('starts from the base that it names', async () => {
    const { agent, repository } = await workspace()
    const first = repository.head()
    repository.commit({ 'later.txt': 'later\n' })
    expect((await agent('createRun', { title: 'Old', base: 'main~1' })).base).toBe(first)
    await expect(agent('createRun', { title: 'Bad', base: '--all' })).rejects.toMatchObject({
      code: 'invalid_request',
    })
  })
})

describe('the list of runs', () => {
  it('pages without gaps, searches literally in any case, and can hide empty runs', async () => {
    const { agent, planned } = await workspace()
    for (const title of ['Ünïcode 100% done', 'snake_case', 'snakeXcase', '登录限流'])
      await agent('createRun', { title })
    const withPlan = await planned()
    const titles = async (search: string) =>
      (await agent('listRuns', { search })).runs.map((run) => run.title)

    const first = await agent('listRuns', { limit: 3 })
    const second = await agent('listRuns', { limit: 3, cursor: first.next ?? '' })
    expect(new Set([...first.runs, ...second.runs].map((run) => run.id)).size).toBe(5)
    expect(second.next).toBeNull()
    expect(await titles('üNÏ')).toEqual(['Ünïcode 100% done'])
    expect(await titles('%')).toEqual(['Ünïcode 100% done'])
    expect(await titles('e_c')).toEqual(['snake_case'])
    expect(await titles('限流')).toEqual(['登录限流'])
    expect((await agent('listRuns', { hide_empty: true })).runs.map((run) => run.id)).toEqual([withPlan])
  })

  it('puts the longest wait first in the inbox, and runs in Act below', async () => {
    const { agent, planned, acting, started } = await workspace()
    const [older, , live, newer] = [await planned(), await started(), await acting(), await planned()]
    await agent('submitPlan', { id: older, markdown: planText({ goal: 'Greet more warmly.' }) })
    const inbox = await agent('getInbox', {})
    expect(inbox.waiting.map((run) => run.id)).toEqual([older, newer])
    expect(inbox).toMatchObject({ waiting_count: 2, acting: [{ id: live }], acting_count: 1 })
  })
})

describe('a plan', () => {
  it('is stored when incomplete, with what it lacks and the template', async () => {
    const { agent, started } = await workspace()
    const id = await started()
    const answer = await agent('submitPlan', { id, markdown: '## Goal\nGreet.\n\n## Changes\nSome files.' })
    expect(answer).toMatchObject({
      revision: 1,
      complete: false,
      missing: ['changes', 'impact', 'steps', 'risks'],
    })
    expect(answer.advice).toHaveLength(4)
    expect(answer.template).toContain('| Task |')
    expect(await agent('getRun', { id })).toMatchObject({ waiting_for: null, plan: { revision: 1 } })
  })

  it('needs no paths in a mode without diffs, until the mode changes', async () => {
    const { agent, reviewer, started } = await workspace()
    const id = await started('design')
    const markdown = planText().replace(/- `src.*/, 'Split the service in two.')
    expect((await agent('submitPlan', { id, markdown })).complete).toBe(true)
    await reviewer('changeMode', { id, mode_id: 'implementation' })
    await expect(reviewer('act', { id, revision: 1 })).rejects.toMatchObject({ code: 'plan_incomplete' })
  })

  it('takes an explicit list of files in place of those that it names', async () => {
    const { agent, started } = await workspace()
    const answer = await agent('submitPlan', {
      id: await started(),
      markdown: planText(),
      files: ['./lib/', 'lib/'],
    })
    expect(answer.files).toEqual(['lib/'])
  })

  it('is stored without its secrets, a NUL or a broken character', async () => {
    const { agent, started } = await workspace()
    const id = await started()
    await agent('submitPlan', {
      id,
      markdown: planText({ goal: 'Use postgres://app:hunter22@db/app \0 \ud800.' }),
    })
    expect((await agent('getRun', { id })).plan?.markdown).toContain(
      'postgres://app:[masked]@db/app \uFFFD \uFFFD.',
    )
  })
})

describe('Act', () => {
  it('is refused for no plan, then a stale revision, then an incomplete plan, each on the tape', async () => {
    const { agent, reviewer, started, tape } = await workspace({ policy: { language: 'zh' } })
    const id = await started()
    await expect(reviewer('act', { id, revision: 1 })).rejects.toMatchObject({
      code: 'no_plan',
      message: '未检测到修改方案。请先描述您的需求，我将输出详细方案。',
    })
    await agent('submitPlan', { id, markdown: planText() })
    await agent('submitPlan', { id, markdown: planText().replace(/## Risks[\s\S]*/, '') })
    await expect(reviewer('act', { id, revision: 1 })).rejects.toMatchObject({ code: 'stale_revision' })
    await expect(reviewer('act', { id, revision: 2 })).rejects.toMatchObject({
      code: 'plan_incomplete',
      message: '方案不完整，无法切换到执行模式。请先补充完整方案。缺少：风险评估。',
    })
    const refusals = (await tape(id)).filter((event) => event.event_type === 'act_refused')
    expect(refusals.map((event) => event.details.code)).toEqual([
      'no_plan',
      'stale_revision',
      'plan_incomplete',
    ])
    expect((await agent('getRun', { id })).phase).toBe('plan')
  })

  it('on the revision that the reviewer has open is stale once another arrives', async () => {
    const { agent, reviewer, planned } = await workspace()
    const id = await planned()
    await agent('submitPlan', { id, markdown: planText({ files: ['src/'] }) })
    await expect(reviewer('act', { id, revision: 1 })).rejects.toMatchObject({ code: 'stale_revision' })
  })

  it('is for reviewers and admins, never an agent or a viewer', async () => {
    const { agent, planned } = await workspace()
    const id = await planned()
    for (const caller of [agent, await person('viewer')]) {
      await expect(caller('act', { id, revision: 1 })).rejects.toMatchObject({ code: 'forbidden' })
    }
    expect((await (await person('admin'))('act', { id, revision: 1 })).phase).toBe('act')
  })

  it("grants the paths as the reviewer edited them, and records the revision's hash", async () => {
    const { agent, reviewer, planned } = await workspace()
    const id = await planned({ files: ['asked.ts'] })
    const run = await reviewer('act', { id, revision: 1, files: ['given.ts'] })
    expect(run.act).toMatchObject({ files: ['given.ts'], revision_hash: run.plan?.hash })
    await expect(agent('applyDiff', { id, patch: addFilePatch('asked.ts') })).rejects.toMatchObject({
      code: 'scope_violation',
    })
    expect((await agent('applyDiff', { id, patch: addFilePatch('given.ts') })).files).toEqual(['given.ts'])
  })

  it('has one winner among many at once', async () => {
    const { reviewer, planned } = await workspace()
    const id = await planned()
    const attempts = Array.from({ length: 12 }, () => reviewer('act', { id, revision: 1 }))
    const outcomes = await Promise.all(
      attempts.map((attempt) =>
        attempt.then(
          () => 'won',
          (error) => error.code,
        ),
      ),
    )
    expect(outcomes.sort()).toEqual(['won', ...Array(11).fill('wrong_phase')])
    expect(await database().act.count({ where: { runId: id } })).toBe(1)
  })

  it('is refused to the owner of the submitting token under independent review', async () => {
    const { owner, reviewer, planned } = await workspace({ policy: { independent_review: true } })
    const id = await planned()
    await expect(owner('act', { id, revision: 1 })).rejects.toMatchObject({ code: 'forbidden' })
    expect((await owner('sendMessage', { id, text: 'Act', revision: 1 })).notice_code).toBe('forbidden')
    expect((await reviewer('act', { id, revision: 1 })).phase).toBe('act')
  })

  it("lasts for the project's time limit, and can be resumed after Stop", async () => {
    const { reviewer, acting } = await workspace({ policy: { act_time_limit_minutes: 30 } })
    const id = await acting()
    expect((await reviewer('revoke', { id, reason: 'Wait for the freeze' })).act).toBeNull()
    const { act } = await reviewer('act', { id, revision: 1 })
    expect(Date.parse(act?.expires_at ?? '') - Date.parse(act?.created_at ?? '')).toBe(30 * 60_000)
  })

  it('stays possible after a request for changes', async () => {
    const { reviewer, planned } = await workspace()
    const id = await planned()
    expect(
      (await reviewer('review', { id, revision: 1, verdict: 'comment', body: 'Why?' })).waiting_for,
    ).toBe('review')
    const run = await reviewer('review', {
      id,
      revision: 1,
      verdict: 'request_changes',
      body: 'Smaller, please',
    })
    expect(run.waiting_for).toBeNull()
    expect((await reviewer('act', { id, revision: 1 })).phase).toBe('act')
  })
})

describe('an amendment', () => {
  it("has the same text, and the last Act's paths plus the new ones", async () => {
    const { agent, reviewer, planned } = await workspace()
    const id = await planned({ files: ['kept.ts', 'struck.ts'] })
    const before = await reviewer('act', { id, revision: 1, files: ['kept.ts'] })

    const answer = await agent('amendPlan', { id, files: ['more.ts'], reason: 'It imports the helper' })
    expect(answer).toMatchObject({ revision: 2, complete: true, files: ['kept.ts', 'more.ts'] })
    expect(await agent('getRun', { id })).toMatchObject({
      phase: 'plan',
      waiting_for: 'review',
      plan: { markdown: before.plan?.markdown, amendment_reason: 'It imports the helper' },
    })
  })

  it('keeps a request that still waits, and drops one that was turned down', async () => {
    const { agent, reviewer, acting } = await workspace()
    const id = await acting({ files: ['a.ts'] })
    const ask = async (path: string) =>
      (await agent('amendPlan', { id, files: [path], reason: 'Needed' })).files
    await ask('b.ts')
    expect(await ask('c.ts')).toEqual(['a.ts', 'b.ts', 'c.ts'])
    await reviewer('review', { id, revision: 3, verdict: 'request_changes', body: 'Not those' })
    expect(await ask('d.ts')).toEqual(['a.ts', 'd.ts'])
  })

  it("brings the project's companions along, marked", async () => {
    const companions = [{ manifest: 'api.yaml', companion: 'api.gen.ts' }]
    const { agent, reviewer, acting } = await workspace({ policy: { companions } })
    const id = await acting({ files: ['a.ts'] })
    const answer = await agent('amendPlan', { id, files: ['api.yaml'], reason: 'A new field' })
    expect(answer.companions).toEqual([{ path: 'api.gen.ts', manifest: 'api.yaml' }])
    expect((await reviewer('act', { id, revision: 2 })).act?.files).toEqual([
      'a.ts',
      'api.yaml',
      'api.gen.ts',
    ])
  })

  it('needs a plan, and paths inside the repository', async () => {
    const { agent, started, acting } = await workspace()
    const ask = async (id: string, path: string) =>
      agent('amendPlan', { id, files: [path], reason: 'Needed' })
    await expect(ask(await started(), 'a.ts')).rejects.toMatchObject({ code: 'no_plan' })
    const id = await acting()
    await expect(ask(id, '../a.ts')).rejects.toMatchObject({ code: 'invalid_request' })
    expect((await agent('getRun', { id })).phase).toBe('act')
  })
})
