import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { planText } from '../support/plans'
import { http } from './support/http'
import { codeOf } from './support/members'
import { person, workspace } from './support/workspace'

const admin = await person('admin')
const expert = await person('reviewer')
const MIGRATIONS = { paths: ['db/migrations/'], approvals: 1, reviewers: [expert.email] }
const emailsOf = (run) => run.approvals.given.map(({ approver }) => approver.email)

describe('with two approvals required', () => {
  const twice = () => workspace({ policy: { required_approvals: 2 } })

  it('counts a person once, and grants only what both accept', async () => {
    const { owner, reviewer, planned, tape } = await twice()
    const id = await planned({ files: ['a.ts', 'b.ts', 'lib/'] })
    await reviewer('act', { id, revision: 1 })
    const body = { revision: 1, files: ['a.ts', 'lib/'], except: ['lib/keys/'] }
    const again = await http('POST', `/runs/${id}/act`, { token: reviewer.token, body })
    expect([again.status, again.body.phase, emailsOf(again.body)]).toEqual([200, 'plan', [reviewer.email]])
    expect(again.body.approvals.needed).toMatchObject([{ count: 1 }])

    const { act } = await owner('act', {
      id,
      revision: 1,
      files: ['a.ts', 'b.ts', 'lib/x.ts', 'lib/keys/k.ts'],
    })
    expect(act).toMatchObject({ files: ['a.ts', 'lib/x.ts'], other_approvers: [{ email: reviewer.email }] })
    expect((await tape(id)).filter(({ event_type }) => event_type === 'act_approved')).toHaveLength(1)
  })

  it('does not widen an approval when its author then types the word', async () => {
    const { owner, reviewer, planned } = await twice()
    const id = await planned({ files: ['a.ts', 'b.ts'] })
    await reviewer('act', { id, revision: 1, files: ['a.ts'] })
    await reviewer('sendMessage', { id, revision: 1, text: 'Act' })
    expect((await owner('act', { id, revision: 1 })).act.files).toEqual(['a.ts'])
  })

  it('starts again with a new revision', async () => {
    const { agent, owner, reviewer, planned } = await twice()
    const id = await planned()
    await reviewer('act', { id, revision: 1 })
    await agent('submitPlan', { id, markdown: planText({ goal: 'Wave.' }) })
    expect(emailsOf(await owner('act', { id, revision: 2 }))).toEqual([owner.email])
  })

  it("is blocked by a request for changes until that person approves, also after a colleague's edit", async () => {
    const { owner, reviewer, planned } = await twice()
    const id = await planned()
    await expert('review', { id, revision: 1, verdict: 'request_changes', body: 'No.' })
    await owner('editPlan', { id, revision: 1, markdown: planText({ goal: 'Wave.' }) })
    await owner('act', { id, revision: 2 })
    expect(await reviewer('act', { id, revision: 2 })).toMatchObject({
      phase: 'plan',
      approvals: { changes_requested_by: [{ email: expert.email }] },
    })
    expect((await expert('act', { id, revision: 2 })).phase).toBe('act')
  })

  it('no longer counts someone who has lost the right to review', async () => {
    const { owner, reviewer, planned } = await twice()
    const id = await planned()
    await reviewer('act', { id, revision: 1 })
    await admin('updateMember', { id: (await reviewer('getCaller', {})).user.id, role: 'viewer' })
    expect((await owner('act', { id, revision: 1 })).phase).toBe('plan')
  })
})

it("is blocked by the owner's request for changes, also where the owner may not approve", async () => {
  const { agent, owner, reviewer, planned } = await workspace({ policy: { independent_review: true } })
  const id = await planned()
  await owner('review', { id, revision: 1, verdict: 'request_changes', body: 'No.' })
  expect((await reviewer('act', { id, revision: 1 })).phase).toBe('plan')
  await agent('submitPlan', { id, markdown: planText({ goal: 'Wave.' }) })
  expect((await reviewer('act', { id, revision: 2 })).phase).toBe('act')
})

describe('a review rule', () => {
  it('holds the Act for its reviewer, who finds the run in their inbox', async () => {
    const { owner, planned } = await workspace({ policy: { review_rules: [MIGRATIONS] } })
    const [free, ruled] = [await planned(), await planned({ files: ['db/'] })]
    const waiting = (await expert('getInbox', { mine: true })).waiting.map(({ id }) => id)
    expect([waiting.includes(free), waiting.includes(ruled)]).toEqual([false, true])

    expect((await owner('act', { id: free, revision: 1 })).phase).toBe('act')
    expect((await owner('act', { id: ruled, revision: 1 })).approvals.needed).toMatchObject([
      { count: 1, paths: MIGRATIONS.paths, reviewers: [{ email: expert.email }] },
    ])
    expect((await expert('act', { id: ruled, revision: 1 })).act.files).toEqual(['db/'])
  })

  it('does not apply once its paths are kept closed', async () => {
    const { owner, planned } = await workspace({ policy: { review_rules: [MIGRATIONS] } })
    const id = await planned({ files: ['db/'] })
    expect((await owner('act', { id, revision: 1, except: ['db/migrations/'] })).phase).toBe('act')
  })
})

it('lets nothing be written that too few people accepted, by any way into Act', async () => {
  const SCOPES = [['src/a.ts'], ['src/'], ['db/'], ['db/migrations/1.sql', 'src/a.ts'], ['**/*.sql']]
  /** The files that the test tries to write, and the entries above that cover each. */
  const PROBES = {
    'src/a.ts': ['src/a.ts', 'src/'],
    'db/migrations/1.sql': ['db/', 'db/migrations/1.sql', '**/*.sql'],
  }
  const scope = fc.constantFrom(...SCOPES)
  const kinds = [
    'act',
    'act',
    'act',
    'act',
    'terminal',
    'typed',
    'edit',
    'plan',
    'amend',
    'followUp',
    'stop',
    'message',
    'object',
  ]
  const step = fc.record({ kind: fc.constantFrom(...kinds), who: fc.nat(2), scope, named: fc.boolean() })
  const policy = fc.record({
    required_approvals: fc.constantFrom(1, 2),
    review_rules: fc.constantFrom([], [MIGRATIONS]),
  })
  const seen = new Set()

  const property = fc.asyncProperty(
    policy,
    scope,
    fc.array(step, { minLength: 12, maxLength: 16 }),
    async (policy, first, steps) => {
      const { agent, owner, reviewer, project, planned } = await workspace({ withRepository: false })
      await admin('updatePolicy', {
        project: project.id,
        ...policy,
        standing_approvals: [{ paths: ['src/', 'db/'], max_files: 5 }],
      })
      await database().token.update({ where: { id: agent.tokenId }, data: { terminalAct: true } })
      const id = await planned({ files: first })
      /** Who pressed Act on each revision, and with which entries. */
      const presses = []
      let lastGrant = []
      /** A follow-up adds a revision, and rests on the approvals of an earlier one. */
      let approvedRevision = 0

      for (const { kind, who, scope, named } of steps) {
        const member = [owner, reviewer, expert][who]
        const { plan } = await agent('getRun', { id })
        const { revision } = plan
        const markdown = planText({ files: scope, goal: `Revision ${revision + 1}.` })
        const usual = [...plan.files, ...lastGrant]
        const press = ({ email }, files = usual) => presses.push({ email, revision, files })
        const outcome = await codeOf(
          {
            act: () =>
              press(member, named ? scope : usual) &&
              member('act', { id, revision, follow_ups: true, files: named ? scope : null }),
            terminal: () => press(owner) && agent('sendMessage', { id, text: 'Act' }),
            typed: () => press(member) && member('sendMessage', { id, revision, text: 'Act' }),
            edit: () => member('editPlan', { id, revision, markdown }),
            plan: () => agent('submitPlan', { id, markdown }),
            amend: () => agent('amendPlan', { id, files: scope, reason: 'It is needed.' }),
            followUp: async () =>
              (await agent('sendMessage', { id, text: 'Rename it too' })) &&
              agent('followUp', { id, change: 'Rename it.' }),
            message: () => agent('sendMessage', { id, text: 'Remove the footer instead' }),
            stop: () => member('revoke', { id }),
            object: () => member('review', { id, revision, verdict: 'request_changes', body: 'No.' }),
          }[kind](),
        )
        expect(outcome).not.toBeInstanceOf(Error)

        const { act, phase } = await agent('getRun', { id })
        if (phase === 'act') lastGrant = act.files
        if (phase === 'act' && act.via !== 'follow_up') approvedRevision = act.revision
        for (const [path, entries] of Object.entries(PROBES)) {
          const { decision } = await agent('checkToolCall', {
            id,
            tool: 'Write',
            kind: 'write',
            paths: [path],
          })
          if (decision !== 'allow') continue
          const isRuled = policy.review_rules.length > 0 && path.startsWith('db/')
          seen.add(act.via).add(`${policy.required_approvals} ${isRuled}`)
          if (act.via === 'standing_approval' && policy.required_approvals === 1 && !isRuled) continue
          const accepting = presses.filter(
            (each) =>
              each.revision === approvedRevision && each.files.some((entry) => entries.includes(entry)),
          )
          const people = new Set(accepting.map(({ email }) => email))
          expect(people.size, JSON.stringify({ kind, path, act, presses })).toBeGreaterThanOrEqual(
            policy.required_approvals,
          )
          if (isRuled) expect(people).toContain(expert.email)
        }
        // A Stop uses the approvals up, so resuming needs them all again.
        if (kind === 'stop' && outcome === 'ok' && phase === 'plan') presses.length = 0
      }
    },
  )
  await fc.assert(property, { seed: 20_270_104, numRuns: 40, endOnFailure: true })
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'token',
      'terminal',
      'follow_up',
      'standing_approval',
      '2 true',
      '1 true',
      '2 false',
    ]),
  )
}, 180_000)
