// What a reviewer's one Act goes on to allow, and what an admin can allow beforehand.
import { describe, expect, it } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { addFilePatch, planText } from '../support/plans'
import { reportedFile } from '../support/reported-file'
import { person, workspace } from './support/workspace'

const admin = await person('admin')

async function approved({ policy = {}, follow_ups = false, mode = undefined } = {}) {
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

describe('shipping', () => {
  it('passes after a completed Act, and nothing else does', async () => {
    const { complete, shell, edit, check } = await approved()
    await complete()
    for (const [command, expected] of [
      [
        'git add -A && git commit -m "$(cat <<EOF\nGreet\nEOF\n)" && git push -u origin HEAD 2>&1 | tail',
        'allow',
      ],
      ['git switch -c greet && git restore --staged b && git commit --amend --no-edit', 'allow'],
      ['gh pr create --fill', 'allow'],
      ['gh pr comment 7 --body Done && git push --force-with-lease origin fix', 'allow'],
      ['git add -f config/local.json', 'act_required'],
      ['git add .env', 'act_required'],
      ['git push --tags', 'act_required'],
      ['git push origin v1.0.0', 'act_required'],
      ['git push https://example.com/x.git HEAD:x', 'act_required'],
      ['gh pr create -t x --body-file .env', 'act_required'],
      ['git push origin HEAD:main', 'needs_approval'],
      ['gh pr merge', 'needs_approval'],
      ['git commit -am x && npm run format', 'act_required'],
      ['git -c core.hooksPath=/tmp/h commit -m x', 'act_required'],
      ['GIT_EDITOR=./edit git commit', 'act_required'],
      ['git push --receive-pack=./a origin fix', 'act_required'],
      ['git -C ../other commit -am x', 'act_required'],
      ['git rebase main', 'act_required'],
      ['git restore src/a.ts', 'act_required'],
      ['git reset --hard', 'act_required'],
    ]) {
      expect(await shell(command), command).toBe(expected)
    }
    expect(await edit()).toBe('act_required')
    expect((await check({ tool: 'mcp__github__create_pull_request', kind: 'other' })).decision).toBe('allow')
  })

  it('outlasts a request for changes to a follow-up', async () => {
    const { complete, shell, agent, reviewer, id } = await approved()
    await complete()
    await agent('followUp', { id, change: 'Tidy up.' })
    await reviewer('review', { id, revision: 2, verdict: 'request_changes', body: 'Leave it.' })
    expect(await shell('git commit -am x')).toBe('allow')
  })

  it('judges what a commit hook changes by the Act’s paths', async () => {
    const { complete, check, agent, id } = await approved()
    await complete()
    const { seq, effect } = await check({ tool: 'Bash', kind: 'shell', command: 'git commit -am x' })
    const files = ['src/a.ts', 'src/b.ts'].map((path) => reportedFile(path, 'formatted'))
    const report = await agent('reportWorkTree', { id, call_seq: seq, files })
    expect([effect, ...report.files.map((file) => file.attribution)]).toEqual([
      'unknown',
      'permitted',
      'drift',
    ])
  })

  it('follows a new requirement, pauses for a halt, and ends with Stop', async () => {
    const { say, shell, reviewer, id, run } = await approved()
    await say('Now add a farewell')
    expect([(await run()).phase, await shell('git commit -am x')]).toEqual(['plan', 'allow'])
    await say('hold on')
    await say('why did that fail?')
    expect(await shell('git commit -am x')).toBe('act_required')
    await say("commit it, but don't push")
    expect(await shell('git commit -am x')).toBe('allow')
    await reviewer('revoke', { id })
    expect(await shell('git commit -am x')).toBe('act_required')
    await expect(reviewer('revoke', { id })).rejects.toMatchObject({ code: 'wrong_phase' })
  })

  it('is refused after a failure, past the time limit, in other modes, and where the project has switched it off', async () => {
    const failed = await approved()
    await failed.agent('reportResult', { id: failed.id, status: 'failed' })
    const others = [
      await approved(),
      await approved({ mode: 'design' }),
      await approved({ policy: { shipping: false } }),
    ]
    for (const each of others) await each.complete()
    await database().run.update({
      where: { id: others[0].id },
      data: { shippingUntil: new Date(Date.now() - 1) },
    })
    for (const each of [failed, ...others]) expect(await each.shell('git commit -am x')).not.toBe('allow')
  })
})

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

describe('a standing approval', () => {
  async function standing() {
    const space = await workspace()
    const setter = await person('admin')
    await setter('updatePolicy', {
      project: space.project.id,
      standing_approvals: [{ paths: ['docs/'], max_files: 2 }],
    })
    const phaseOf = async (files, mode = undefined) =>
      (await space.agent('getRun', { id: await space.planned({ files, mode }) })).phase
    return { ...space, setter, phaseOf }
  }

  it('enters Act at once in the name of the admin who set it, and the audit marks that', async () => {
    const { planned, setter, project } = await standing()
    await admin('updatePolicy', { project: project.id, reply_format: 'off' })
    const id = await planned({ files: ['docs/a.md'] })
    const { approvals } = await admin('listApprovals', { project: project.id })
    expect(approvals).toMatchObject([
      { run_id: id, via: 'standing_approval', approver: { email: setter.email }, files: ['docs/a.md'] },
    ])
  })

  it('covers only plain files within it, and not too many', async () => {
    const { phaseOf } = await standing()
    const uncovered = [
      ['docs/'],
      ['docs/*.md'],
      ['docs/a.md', 'src/a.ts'],
      ['docs/a.md', 'docs/b.md', 'docs/c.md'],
      ['docs/.env'],
      ['docs/AGENTS.md'],
      ['docs/.claude/settings.json'],
      ['docs/package.json'],
    ]
    for (const files of uncovered) expect(await phaseOf(files), files.join()).toBe('plan')
    expect(await phaseOf(['docs/a.md'], 'design')).toBe('plan')
  })

  it('counts the files of all the plans for one request', async () => {
    const { planned, agent } = await standing()
    const id = await planned({ files: ['docs/a.md', 'docs/b.md'] })
    async function phaseAfterPlan() {
      await agent('submitPlan', { id, markdown: planText({ files: ['docs/c.md'] }) })
      return (await agent('getRun', { id })).phase
    }
    expect(await phaseAfterPlan()).toBe('plan')
    await agent('sendMessage', { id, text: 'Fix the typo in c too' })
    expect(await phaseAfterPlan()).toBe('act')
  })

  it('does not undo a reviewer’s Stop, and lapses with its admin’s role', async () => {
    const { planned, agent, reviewer, setter, phaseOf } = await standing()
    const id = await planned({ files: ['docs/a.md'] })
    await reviewer('revoke', { id })
    await agent('submitPlan', { id, markdown: planText({ files: ['docs/a.md'] }) })
    expect((await agent('getRun', { id })).waiting_for).toBe('review')
    await database().user.update({ where: { email: setter.email }, data: { role: 'reviewer' } })
    expect(await phaseOf(['docs/a.md'])).toBe('plan')
  })
})

describe('the inbox', () => {
  const listed = async ({ agent, id }) => {
    const { waiting, acting } = await agent('getInbox', {})
    return [...waiting, ...acting].some((run) => run.id === id)
  }

  it('loses a run whose conversation has ended, until it is heard from or a plan waits', async () => {
    const gated = await approved()
    const { agent, id, say } = gated
    await say('add a farewell')
    await agent('endConversation', { id })
    expect(await listed(gated)).toBe(false)
    await say('are you there?')
    expect(await listed(gated)).toBe(true)
    await agent('followUp', { id, change: 'Add a farewell.' })
    await agent('endConversation', { id })
    expect(await listed(gated)).toBe(true)
  })

  it('loses a closed run, until it is reopened or has a new plan', async () => {
    const gated = await approved()
    const { agent, reviewer, id, edit } = gated
    await reviewer('closeRun', { id })
    expect([await listed(gated), await edit()]).toEqual([false, 'act_required'])
    await agent('submitPlan', { id, parts: { risks: 'Few.' } })
    expect(await listed(gated)).toBe(true)
    await reviewer('closeRun', { id })
    expect(await listed(gated)).toBe(false)
    await reviewer('reopenRun', { id })
    expect(await listed(gated)).toBe(true)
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
