import { describe, expect, it } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { planText } from '../support/plans'
import { approved } from './support/approved-run'
import { person, workspace } from './support/workspace'

const admin = await person('admin')

describe('a follow-up', () => {
  it('is a complete revision with the last Act’s paths, which waits for review and keeps the finished tasks', async () => {
    const { complete, agent, reviewer, id, run, edit } = await approved()
    await complete()
    const change = 'Also greet at night.'
    const revision = await agent('followUp', { id, change, files: ['src/a.ts', 'src/night.ts'] })
    expect(revision).toMatchObject({
      complete: true,
      follow_up: change,
      files: ['src/a.ts', 'new.ts', 'src/night.ts'],
    })
    expect(revision.tasks.map(({ status }) => status)).toEqual(['done', 'done', 'not_started'])
    expect([(await run()).waiting_for, await edit()]).toEqual(['review', 'act_required'])
    await reviewer('act', { id, revision: 2 })
    expect(await edit('src/night.ts')).toBe('allow')
  })

  it('needs an approved plan', async () => {
    const { agent, planned } = await workspace()
    await expect(agent('followUp', { id: await planned(), change: 'More' })).rejects.toMatchObject({
      code: 'no_plan',
    })
  })
})

describe('an Act with follow-ups', () => {
  it('returns to Act for each request, on the tape with the request and the approver', async () => {
    const { complete, say, edit, agent, reviewer, id, tape, run } = await approved({ follow_ups: true })
    const { expires_at } = (await run()).act
    await complete()
    expect((await say('what did you change?')).run.phase).toBe('plan')
    expect((await say('rename it to hello')).run.act).toMatchObject({ via: 'follow_up', expires_at })
    expect([await edit(), await edit('src/b.ts')]).toEqual(['allow', 'scope_violation'])
    const ended = (await agent('endTurn', { id })).run
    expect([ended.phase, ended.tasks.at(-1)]).toMatchObject([
      'plan',
      { name: 'rename it to hello', status: 'done' },
    ])

    await say('the greeting looks too formal')
    await agent('followUp', { id, change: 'Say hi.' })
    expect(await edit()).toBe('allow')
    const returns = (await tape(id)).filter(({ details }) => details.via === 'follow_up')
    expect(returns.map(({ actor, details }) => [actor.email, details.request])).toEqual([
      [reviewer.email, 'rename it to hello'],
      [reviewer.email, 'the greeting looks too formal'],
    ])
  })

  it('does not let the agent return of its own accord', async () => {
    const { complete, agent, id, run, say } = await approved({ follow_ups: true })
    await say('ok')
    await complete()
    await agent('followUp', { id, change: 'Tidy up while I am here.' })
    expect(await run()).toMatchObject({ phase: 'plan', waiting_for: 'review' })
  })

  it('does not push a waiting amendment or plan out of the inbox', async () => {
    const { agent, id, run } = await approved({ follow_ups: true })
    await agent('amendPlan', { id, files: ['src/b.ts'], reason: 'It calls it.' })
    expect((await agent('followUp', { id, change: 'Say hi.' })).files).toContain('src/b.ts')
    expect((await run()).waiting_for).toBe('review')
    await agent('submitPlan', { id, markdown: planText({ goal: 'Another way.' }) })
    await expect(agent('followUp', { id, change: 'Say hi.' })).rejects.toMatchObject({
      code: 'stale_revision',
    })
  })

  it('keeps the task of a request through an amendment, and completes with it', async () => {
    const { complete, say, agent, reviewer, id, edit } = await approved({ follow_ups: true })
    await complete()
    await say('add a changelog entry')
    await agent('amendPlan', { id, files: ['CHANGELOG.md'], reason: 'The user asks for it.' })
    await reviewer('act', { id, revision: 2 })
    await edit('CHANGELOG.md')
    const { run } = await agent('endTurn', { id })
    expect([run.return_reason, run.tasks.at(-1).status]).toEqual(['completed', 'done'])
  })

  it('leaves its paths open while an amendment waits', async () => {
    const { agent, reviewer, id, run, edit } = await approved({ follow_ups: true })
    await agent('amendPlan', { id, files: ['src/b.ts'], reason: 'It calls it.' })
    expect([(await run()).waiting_for, await edit(), await edit('src/b.ts')]).toEqual([
      'review',
      'allow',
      'scope_violation',
    ])
    await reviewer('act', { id, revision: 2 })
    expect([(await run()).waiting_for, await edit('src/b.ts')]).toEqual([null, 'allow'])
    await expect(reviewer('act', { id, revision: 2 })).rejects.toMatchObject({ code: 'wrong_phase' })
  })

  it.each([
    ['Stop', ({ reviewer, id }) => reviewer('revoke', { id })],
    ['a halt', ({ say }) => say('wait, let me check')],
    ['the end of the conversation', ({ agent, id }) => agent('endConversation', { id })],
    [
      'the time limit',
      ({ id }) => database().run.update({ where: { id }, data: { followUpsUntil: new Date(1) } }),
    ],
    [
      'a change of policy',
      ({ project }) => admin('updatePolicy', { project: project.id, follow_ups: false }),
    ],
    [
      'the approver’s demotion',
      ({ reviewer }) =>
        database().user.update({ where: { email: reviewer.email }, data: { role: 'viewer' } }),
    ],
  ])('ends with %s', async (_name, end) => {
    const gated = await approved({ follow_ups: true })
    await gated.complete()
    await end(gated)
    await gated.say('rename it to hello')
    await gated.agent('followUp', { id: gated.id, change: 'Rename it.' })
    expect(await gated.edit()).toBe('act_required')
  })

  it('is refused where the project forbids it', async () => {
    await expect(approved({ follow_ups: true, policy: { follow_ups: false } })).rejects.toMatchObject({
      code: 'forbidden',
    })
  })
})

it('does not complete a plan for other work with the parts of a finished one', async () => {
  const { complete, agent, id } = await approved()
  await complete()
  const parts = {
    requirements: 'Sign in.',
    changes: [{ path: 'src/login.ts', change: 'Add it' }],
    steps: ['Add it'],
  }
  expect((await agent('submitPlan', { id, parts })).missing).toEqual(['impact', 'risks'])
})

it('keeps the tasks of every round, and does not append a finished plan to replies', async () => {
  const { complete, agent, id } = await approved()
  await complete()
  expect((await agent('checkReply', { id, text: 'Done.' })).text).not.toContain('Updated plan')
  const { tasks } = await agent('submitPlan', {
    id,
    markdown: planText({ tasks: ['Add a farewell', 'Check the output'] }),
  })
  expect(tasks.map(({ status, unverified }) => [status, unverified])).toEqual([
    ['done', false],
    ['done', false],
    ['not_started', false],
    ['not_started', false],
  ])
})
