import { afterEach, describe, expect, it } from 'vitest'
import { POLICY_SETTINGS } from '@/lib/domain/policy'
import { planText } from '../support/plans'
import { codeOf } from './support/members'
import { person, workspace } from './support/workspace'

const admin = await person('admin')
const WRITE = { tool: 'Write', kind: 'write', paths: ['src/a.ts'] }
const idsOf = (runs) => runs.map(({ id }) => id)

describe("a run's owner", () => {
  it('is named, and filters the list along with dates', async () => {
    const { owner, reviewer, planned } = await workspace()
    const id = await planned()
    const listed = async (caller, filter) => idsOf((await caller('listRuns', filter)).runs)
    expect((await reviewer('getRun', { id })).owner.email).toBe(owner.email)
    expect(await listed(owner, { owner: 'me' })).toEqual([id])
    expect(await listed(reviewer, { owner: 'me' })).toEqual([])
    expect(await listed(reviewer, { owner: ` ${owner.email.toUpperCase()}` })).toEqual([id])
    expect(await listed(owner, { owner: 'me', to: '2020-01-01' })).toEqual([])
    expect(await listed(owner, { owner: 'me', from: '2020-01-01' })).toEqual([id])
    expect(await codeOf(listed(owner, { owner: 'dana' }))).toBe('invalid_request')
  })

  it("can put it in a teammate's inbox, and nobody else can", async () => {
    const { owner, reviewer, planned } = await workspace()
    const id = await planned()
    const inbox = async (caller) => idsOf((await caller('getInbox', { mine: true })).waiting)
    expect([await inbox(owner), await inbox(reviewer)]).toEqual([[id], []])
    expect(await codeOf(reviewer('requestReview', { id, reviewer: reviewer.email }))).toBe('forbidden')
    const viewer = await person('viewer')
    expect(await codeOf(owner('requestReview', { id, reviewer: viewer.email }))).toBe('invalid_request')
    await owner('requestReview', { id, reviewer: reviewer.email })
    expect(await inbox(reviewer)).toEqual([id])
  })
})

describe('a restricted project', () => {
  it("leaves an outsider's counts as they would be without it", async () => {
    const outsider = await person('reviewer')
    const reads = [
      ['getInbox', {}],
      ['listRuns', {}],
      ['listProjects', {}],
      ['getActivity', {}],
      ['listViolations', {}],
      ['listApprovals', {}],
      ['summarizeViolations', {}],
      ['getModeUse', {}],
    ]
    const everything = async () =>
      JSON.stringify(await Promise.all(reads.map(([name, input]) => outsider(name, input))), (key, value) =>
        key.endsWith('_ms') ? undefined : value,
      )
    const before = await everything()
    const { project, agent, owner, reviewer, acting, planned } = await workspace()
    await admin('updateProject', {
      project: project.id,
      restricted: true,
      members: [owner.email, reviewer.email],
    })
    await acting()
    await agent('checkToolCall', { id: await planned(), ...WRITE })
    expect(await everything()).toEqual(before)
  })

  it('tells the agent of someone who is not named why it is refused', async () => {
    const { project, agent, owner, acting } = await workspace()
    const id = await acting()
    await admin('updateProject', { project: project.id, restricted: true })
    await expect(agent('checkToolCall', { id, ...WRITE })).rejects.toThrow('An admin can add them')
    const { tokens } = await owner('listTokens', {})
    expect([idsOf(tokens).includes(agent.tokenId), JSON.stringify(tokens).includes(project.name)]).toEqual([
      true,
      false,
    ])
    await admin('updateProject', { project: project.id, members: [owner.email] })
    expect((await agent('checkToolCall', { id, ...WRITE })).decision).toBe('allow')
  })
})

describe('an archived project', () => {
  it('can be read, takes no work, and comes back whole', async () => {
    const { project, agent, owner, planned, acting } = await workspace()
    const [waiting, id] = [await planned(), await acting()]
    await admin('updateProject', { project: project.id, archived: true })
    expect((await owner('getInbox', { mine: true })).waiting).toEqual([])
    expect((await owner('getRun', { id })).project.archived).toBe(true)
    for (const work of [
      () => agent('createRun', { title: 'New' }),
      () => agent('checkToolCall', { id, ...WRITE }),
      () => agent('submitPlan', { id, markdown: planText({ goal: 'Wave.' }) }),
      () => owner('act', { id: waiting, revision: 1 }),
    ])
      await expect(work()).rejects.toThrow('archived')

    await admin('updateProject', { project: project.id, archived: false })
    expect((await owner('act', { id: waiting, revision: 1 })).phase).toBe('act')
  })
})

describe('the default policy', () => {
  afterEach(() => admin('updateDefaultPolicy', { inherit: [...POLICY_SETTINGS] }))

  it('holds in old and new projects until one sets its own value', async () => {
    const { project, reviewer, planned } = await workspace()
    const policyOf = ({ id }) => admin('getPolicy', { project: id })
    await admin('updateDefaultPolicy', { required_approvals: 2 })
    for (const each of [project, await admin('createProject', { name: 'later' })])
      expect(await policyOf(each)).toMatchObject({
        policy: { required_approvals: 2 },
        sources: { required_approvals: 'default', shipping: 'built_in' },
      })
    expect((await reviewer('act', { id: await planned(), revision: 1 })).phase).toBe('plan')

    await admin('updatePolicy', { project: project.id, required_approvals: 1 })
    await admin('updateDefaultPolicy', { required_approvals: 3 })
    expect(await policyOf(project)).toMatchObject({
      policy: { required_approvals: 1 },
      sources: { required_approvals: 'project' },
    })
    await admin('updatePolicy', { project: project.id, inherit: ['required_approvals'] })
    expect((await policyOf(project)).policy.required_approvals).toBe(3)
  })

  it('adds its protected paths and never rules to those of a project, which cannot take them away', async () => {
    const { project, agent, acting } = await workspace()
    await admin('updateDefaultPolicy', {
      protected_paths: ['vault/'],
      rules: [{ pattern: 'make deploy', effect: 'never' }],
    })
    await admin('updatePolicy', {
      project: project.id,
      protected_paths: ['infra/'],
      rules: [{ pattern: 'make *', effect: 'always' }],
    })
    const id = await acting({ files: ['vault/', 'infra/'] })
    const codeFor = async (call) => (await agent('checkToolCall', { id, ...call })).code
    expect(await codeFor({ ...WRITE, paths: ['vault/a'] })).toBe('protected_path')
    expect(await codeFor({ ...WRITE, paths: ['infra/a'] })).toBe('protected_path')
    expect(await codeFor({ tool: 'Bash', kind: 'shell', command: 'make deploy' })).toBe('blocked_command')
  })
})
