import { afterEach, expect, test, vi } from 'vitest'
import type { RequestOf } from '@/lib/contracts/operations'
import { person, workspace } from '../support/workspace'
import { textOf } from './support'

afterEach(() => vi.useRealTimers())

function setClock(time: string) {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(time) })
}

async function audited(policy = {}) {
  const space = await workspace({ withRepository: false, policy })
  const project = space.project.name
  return {
    ...space,
    write: (id: string, path = 'src/a.ts') =>
      space.agent('checkToolCall', { id, tool: 'Write', kind: 'write', paths: [path] }),
    shell: (id: string, command: string) =>
      space.agent('checkToolCall', { id, tool: 'Bash', kind: 'shell', command }),
    list: async (filter: RequestOf<'listViolations'> = {}) =>
      (await space.reviewer('listViolations', { project, ...filter })).violations,
    groups: async (filter = {}) =>
      (await space.reviewer('listViolationGroups', { project, ...filter })).groups,
    summary: (filter = {}) => space.reviewer('summarizeViolations', { project, ...filter }),
  }
}

test('each refusal is listed with its place on the tape, and each filter narrows the list and the counts', async () => {
  const { agent, owner, project, started, acting, write, list, summary } = await audited()
  const [design, plan, act] = [await started('design'), await started(), await acting()]
  await write(design)
  await write(plan)
  await write(act)
  await agent('checkToolCall', { id: act, tool: 'Write', kind: 'write', paths: ['src/a.ts', 'other.ts'] })
  await write(act, '.git/config')

  expect(await list({ mode: 'Design' })).toMatchObject([
    {
      run_id: design,
      seq: 3,
      url: expect.stringContaining(`/runs/${design}?event=3`),
      kind: 'blocked',
      code: 'mode_violation',
      project: { id: project.id },
      actor: { id: agent.tokenId, email: owner.email },
      paths: ['src/a.ts'],
      review: null,
    },
  ])
  expect(await list({ code: 'scope_violation' })).toMatchObject([{ paths: ['other.ts'] }])
  const expected: [object, number][] = [
    [{}, 4],
    [{ mode: 'implementation' }, 3],
    [{ code: 'act_required', kind: 'blocked' }, 1],
    [{ code: 'act_required', kind: 'drift' }, 0],
    [{ actor: owner.email.toUpperCase() }, 4],
    [{ actor: agent.tokenId }, 4],
    [{ actor: 'nobody' }, 0],
    [{ reviewed: 'true' }, 0],
  ]
  for (const [filter, count] of expected) {
    expect(
      [(await list(filter)).length, (await summary(filter)).total.blocked],
      JSON.stringify(filter),
    ).toEqual([count, count])
  }
  expect(await summary()).toMatchObject({
    modes: [
      { id: 'implementation', blocked: 3 },
      { id: 'design', blocked: 1 },
    ],
    projects: [{ name: project.name, blocked: 4, drift: 0, unreviewed: 4 }],
    actors: [{ id: agent.tokenId, blocked: 4 }],
  })
})

test('pages and counts agree over any period, across days and within one millisecond', async () => {
  const { reviewer, project, started, write, summary } = await audited()
  const id = await started()
  const times = [
    '01-01T00:00',
    '01-01T23:59',
    '01-02T00:00',
    '01-02T00:00',
    '01-02T00:00',
    '01-02T12:00',
    '03-15T08:00',
  ]
  for (const time of times) {
    setClock(`2025-${time}:00Z`)
    await write(id)
  }
  const periods: [object, number[]][] = [
    [{}, [9, 8, 7, 6, 5, 4, 3]],
    [{ to: '2025-01-01' }, [4, 3]],
    [{ from: '2025-01-02', to: '2025-01-02' }, [8, 7, 6, 5]],
    [{ from: '2025-01-01T12:00:00Z', to: '2025-01-02T12:00:00Z' }, [7, 6, 5, 4]],
    [{ from: '2025-01-02T08:01:00+08:00' }, [9, 8]],
    [{ from: '2025-01-02T01:00Z', to: '2025-01-02T13:00Z' }, [8]],
    [{ from: '2025-04-15T01:00Z', to: '2025-04-15T13:00Z' }, []],
  ]
  for (const [period, seqs] of periods) {
    const found: number[] = []
    let cursor: string | undefined
    do {
      const page = await reviewer('listViolations', { project: project.id, ...period, limit: 2, cursor })
      found.push(...page.violations.map((violation) => violation.seq))
      cursor = page.next ?? undefined
    } while (cursor)
    expect([found, (await summary(period)).total.blocked], JSON.stringify(period)).toEqual([
      seqs,
      seqs.length,
    ])
  }
  expect((await summary()).days.map(({ day, blocked }) => [day, blocked])).toEqual([
    ['2025-01-01', 2],
    ['2025-01-02', 4],
    ['2025-03-15', 1],
  ])
})

test('repeats are grouped, and a review covers those that the reviewer saw, once, on the tape', async () => {
  const { reviewer, started, write, list, groups, summary, tape } = await audited()
  setClock('2025-05-01T12:00:00Z')
  const id = await started()
  await Promise.all([write(id), write(id), write(id)])
  setClock('2025-05-01T12:01:00Z')
  await write(id, 'other.ts')
  const [, group] = await groups()
  expect(group).toMatchObject({ count: 3, unreviewed: 3, newest: { seq: 5 } })
  await write(id)

  expect(await reviewer('reviewViolation', { id, seq: 3, note: '误报' })).toEqual({ reviewed: 1 })
  const together = await Promise.all(
    [1, 2].map(() => reviewer('reviewViolation', { id, seq: 5, repeats: true })),
  )
  expect(together.map((answer) => answer.reviewed).sort()).toEqual([0, 2])

  expect((await tape(id)).slice(7)).toMatchObject([
    {
      event_type: 'violation_reviewed',
      actor: { email: reviewer.email },
      details: { count: 1, note: '误报' },
    },
    { event_type: 'violation_reviewed', details: { first_seq: 4, last_seq: 5, count: 2 } },
  ])
  expect((await list({ group: group.id })).map((each) => each.review?.note)).toEqual([
    undefined,
    null,
    null,
    '误报',
  ])
  expect((await list({ reviewed: false })).map((each) => each.seq)).toEqual([7, 6])
  expect(await groups({ reviewed: true })).toMatchObject([{ count: 3, unreviewed: 0 }])
  expect((await summary()).total).toEqual({ blocked: 5, drift: 0, unreviewed: 2 })
  expect((await summary({ reviewed: true, from: '2025-05-01T11:00Z' })).total.blocked).toBe(3)
})

test('a rule is offered only where it would have let the call pass', async () => {
  const known = { kind: 'command', pattern: 'make lint', effect: 'after_act', modes: null }
  const { started, shell, groups } = await audited({ rules: [known] })
  const id = await started('design')
  for (const command of [
    'pnpm test',
    'rm a.ts',
    'make lint',
    'actgate admin verify',
    'deploy --password=hunter2hunter2',
  ]) {
    await shell(id, command)
  }
  const all = await groups()
  expect(all).toHaveLength(5)
  expect(all.flatMap((group) => group.proposed_rule ?? [])).toEqual([
    { kind: 'command', pattern: 'pnpm test *', effect: 'always', modes: null },
  ])
  expect(JSON.stringify(all)).not.toContain('hunter2')
})

test('the CSV holds every match, with Chinese intact and formulas disarmed', async () => {
  const { agent, reviewer, project, write } = await audited()
  const { id } = await agent('createRun', { title: '=HYPERLINK("x") 登录' })
  for (let index = 0; index < 105; index += 1) await write(id, `@文件${index}.ts`)
  const csv = await textOf(await reviewer('exportViolations', { project: project.name }))
  expect(csv.startsWith('\uFEFFtimestamp,kind,code,')).toBe(true)
  expect(new Set(csv.match(/,'@文件\d+\.ts,/g)).size).toBe(105)
  expect(csv.split(`,"'=HYPERLINK(""x"") 登录",`)).toHaveLength(106)
})

test('the approvals report says who approved what, for whose agent, after how long, and what followed', async () => {
  const { agent, owner, reviewer, project, planned } = await workspace()
  setClock('2025-06-01T12:00:00Z')
  const id = await planned()
  setClock('2025-06-01T12:01:30Z')
  await reviewer('act', { id, revision: 1, note: '-可以' })
  const patch = '--- a/src/a.ts\n+++ b/src/a.ts\n@@ -1 +1 @@\n-a\n+b\n'
  const { commit } = await agent('applyDiff', { id, patch })
  await reviewer('revoke', { id })
  setClock('2025-06-02T12:00:00Z')
  await owner('act', { id, revision: 1 })

  const first = await reviewer('listApprovals', { project: project.name, limit: 1 })
  expect(first.approvals).toMatchObject([{ self_approved: true, commits: [], ended_at: null }])
  const second = await reviewer('listApprovals', { project: project.name, cursor: first.next ?? '' })
  expect(second).toMatchObject({
    next: null,
    approvals: [
      {
        run_id: id,
        seq: 4,
        revision: 1,
        approver: { email: reviewer.email },
        owner: { email: owner.email },
        self_approved: false,
        waited_seconds: 90,
        commits: [commit],
        end_reason: 'revoked',
      },
    ],
  })
  expect((await reviewer('listApprovals', { approver: reviewer.email })).approvals).toEqual(second.approvals)
  const csv = await textOf(await reviewer('exportApprovals', { from: '2025-06-01', to: '2025-06-01' }))
  expect(csv.split('\r\n')).toEqual([
    expect.anything(),
    expect.stringMatching(`,90,.*,'-可以,.*${commit}`),
    '',
  ])
})

test('agents see none of it, viewers only read, and bad input names its field', async () => {
  const { agent, reviewer, started, write } = await audited()
  const viewer = await person('viewer')
  const id = await started()
  await write(id)
  const reads = [
    'listViolations',
    'exportViolations',
    'listViolationGroups',
    'summarizeViolations',
    'listApprovals',
    'exportApprovals',
  ] as const
  for (const name of reads) {
    await expect(agent(name, {})).rejects.toMatchObject({ code: 'forbidden' })
    await expect(viewer(name, {})).resolves.toBeDefined()
    await expect(viewer(name, { from: '31/01/2025' })).rejects.toMatchObject({ details: { field: 'from' } })
    await expect(viewer(name, { project: 'none' })).rejects.toMatchObject({ code: 'not_found' })
    await expect(viewer(name, { from: '0001-01-01', to: '9999-12-31' })).resolves.toBeDefined()
  }
  for (const caller of [agent, viewer]) {
    await expect(caller('reviewViolation', { id, seq: 3 })).rejects.toMatchObject({ code: 'forbidden' })
  }
  await expect(reviewer('reviewViolation', { id, seq: 2 })).rejects.toMatchObject({ code: 'not_found' })
  await expect(viewer('listViolations', { cursor: 'x' })).rejects.toMatchObject({
    details: { field: 'cursor' },
  })
})
