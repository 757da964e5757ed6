import { describe, expect, it } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { addMissingSearchWords } from '@/lib/services/plans/search-words'
import { serveApi } from '@/lib/transport/http/routes'
import { addFilePatch, HANDOFF, planText } from '../support/plans'
import { person, workspace } from './support/workspace'

const admin = await person('admin')

describe('a reviewer’s edit', () => {
  it('is a revision in their name, keeps an amendment’s paths, and is told to the agent', async () => {
    const { agent, reviewer, owner, planned } = await workspace({ policy: { independent_review: true } })
    const id = await planned({ files: ['src/a.ts', 'src/b.ts'] })
    await agent('amendPlan', { id, files: ['README.md'], reason: 'It describes the greeting.' })
    const markdown = planText({ files: ['src/a.ts', 'src/c.ts'], tasks: ['Write a test first'] })
    await expect(reviewer('editPlan', { id, revision: 1, markdown })).rejects.toMatchObject({
      code: 'stale_revision',
    })
    expect(await reviewer('editPlan', { id, revision: 2, markdown })).toMatchObject({
      revision: 3,
      edit_of: 2,
      submitted_by: (await reviewer('getCaller', {})).user.name,
      files: ['src/a.ts', 'README.md', 'src/c.ts'],
      tasks: [{ name: 'Write a test first' }],
    })
    const same = `\uFEFF${markdown.replaceAll('\n', '\r\n')}`
    await expect(reviewer('editPlan', { id, revision: 3, markdown: same })).rejects.toThrow('changes nothing')
    await expect(owner('act', { id, revision: 3 })).rejects.toMatchObject({ code: 'forbidden' })
    await reviewer('act', { id, revision: 3 })
    const { text } = await agent('getBriefing', { id, detail: 'news' })
    expect(text).toMatch(
      /edited revision 2[\s\S]*> -- `src\/b\.ts`[\s\S]*> \+\| 1 \| Write a test first[\s\S]*pressed Act on revision 3/,
    )
  })
})

describe('an agent’s questions', () => {
  it('wait for a person, and the answers come with the verdict and stay in the status', async () => {
    const { agent, reviewer, started, project } = await workspace()
    await admin('updatePolicy', {
      project: project.id,
      standing_approvals: [{ paths: ['src/'], max_files: 5 }],
    })
    const id = await started()
    const questions = [{ question: 'Which name?', options: ['First', 'Full'] }, { question: 'At night too?' }]
    await agent('submitPlan', { id, markdown: planText(), questions })
    const act = (question) => reviewer('act', { id, revision: 1, answers: [{ question, answer: 'First' }] })
    await expect(act('Which colour?')).rejects.toMatchObject({ code: 'invalid_request' })
    expect((await agent('getRun', { id })).waiting_for).toBe('review')
    await act('Which name?')
    for (const detail of ['news', 'status'] as const) {
      const { text } = await agent('getBriefing', { id, detail })
      expect(text.match(/answered: First/g)).toHaveLength(1)
      expect(text).toContain('At night too? Nobody answered')
    }
  })
})

describe('a run that still needs a person', () => {
  it('stays in the inbox after an incomplete answer to a handoff, and after a dismissal', async () => {
    const { agent, reviewer, acting } = await workspace()
    const [answered, dismissed] = [await acting(), await acting()]
    for (const id of [answered, dismissed]) {
      await agent('reportResult', { id, status: 'need_layer1_fix', context_for_handoff: HANDOFF })
    }
    await agent('submitPlan', { id: answered, markdown: '## Requirements\nSomething else.' })
    await reviewer('dismissHandoff', { id: dismissed, reason: 'The name is there.' })
    expect((await agent('getInbox', {})).waiting.map((run) => run.waiting_for)).toEqual(['handoff', 'review'])
    expect((await agent('listHandoffs', { id: answered })).handoffs).toMatchObject([
      { open: true, answered_by_revision: null },
    ])
  })
})

describe('finding runs', () => {
  it('goes word by word through titles, plans and paths, also of runs that were stored without search words', async () => {
    const { agent, started, planned } = await workspace()
    const id = await planned({
      goal: 'Charge ＣＡＲＤＳ once, 100% of the time.',
      files: ['src/billing/retry_queue.ts'],
    })
    await agent('updateRun', { id, title: 'Fix the payment retry bug' })
    const empty = await started()
    const found = async (search) =>
      (await agent('listRuns', { search, hide_empty: true })).runs.map((run) => run.id)
    for (const isRebuilt of [false, true]) {
      if (isRebuilt) await database().planWords.deleteMany({ where: { runId: id } })
      await addMissingSearchWords(() => false)
      for (const search of [
        'payment  BUG',
        'cards payment',
        'billing/retry_queue',
        '100%',
        `actgate/${id}`,
      ]) {
        expect(await found(search), search).toEqual([id])
      }
    }
    expect([await found('payment refund'), await found('retry%queue'), await found(empty)]).toEqual([
      [],
      [],
      [empty],
    ])
  })

  it('filters by how the last Act ended, and says why it did', async () => {
    const { agent, reviewer, acting } = await workspace()
    const [completed, failed, stopped] = [await acting({ files: ['new.ts'] }), await acting(), await acting()]
    await agent('applyDiff', { id: completed, patch: addFilePatch('new.ts') })
    await agent('reportResult', { id: completed, status: 'completed' })
    const failure = await agent('reportResult', { id: failed, status: 'failed', summary: 'No disk.' })
    const stop = await reviewer('review', {
      id: await acting(),
      revision: 1,
      verdict: 'request_changes',
      body: 'Wrong file.',
    })
    const revoked = await reviewer('revoke', { id: stopped, reason: 'Not today.' })
    expect([failure, stop, revoked].map(({ ending }) => ending.reason)).toEqual([
      'No disk.',
      'Wrong file.',
      'Not today.',
    ])
    for (const [status, id] of Object.entries({ completed, failed, stopped })) {
      expect((await agent('listRuns', { status })).runs).toMatchObject([{ id }])
    }
  })

  it('searches a tape by the words of its sentences, in either language', async () => {
    const { agent, planned } = await workspace()
    const id = await planned()
    await agent('checkToolCall', { id, tool: 'Edit', kind: 'write', paths: ['src/a.ts'] })
    const found = async (search) =>
      (await agent('getTimeline', { id, search })).entries.map(({ event }) => event.event_type)
    expect([await found('was refused a.ts'), await found('提交'), await found('lacks')]).toEqual([
      ['phase_diff_denied'],
      ['plan_submitted'],
      [],
    ])
  })
})

describe('an error', () => {
  async function messageOf(token: string, method: string, path: string, body?: object) {
    const init = { method, headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(body) }
    return (await (await serveApi(new Request(`http://localhost/api/v1${path}`, init))).json()).error.message
  }

  it('is a sentence, and an agent gets it in its project’s language', async () => {
    const { agent, project } = await workspace({ policy: { language: 'zh' } })
    const tooLong = { act_time_limit_minutes: 50_000 }
    expect(await messageOf(admin.token, 'PATCH', `/projects/${project.id}/policy`, tooLong)).toBe(
      'act_time_limit_minutes must be at most 43200.',
    )
    expect(await messageOf(admin.token, 'GET', '/violations?from=2026-02-01&to=2026-01-31')).toMatch(
      /^The period ends before/,
    )
    expect(await messageOf(agent.token, 'POST', '/runs', {})).toBe('title 是必填项。')
    expect(await messageOf(agent.token, 'GET', '/runs/none')).toBe('没有运行 "none"。')
  })
})
