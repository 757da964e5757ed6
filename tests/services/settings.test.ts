import { describe, expect, it } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { authenticateToken } from '@/lib/services/access/authenticate'
import { lastEventOfType } from '@/lib/services/tape/store'
import { perform } from '@/lib/transport/perform'
import { addFilePatch } from '../support/plans'
import { http } from './support/http'
import { person, workspace } from './support/workspace'

describe("a project's policy", () => {
  it('gets a new version on the administration tape, and each decision names the one that it used', async () => {
    const { agent, project, acting, tape } = await workspace()
    const admin = await person('admin')
    const id = await acting({ files: ['infra/'] })
    await agent('applyDiff', { id, patch: addFilePatch('infra/one.tf') })

    const changed = await admin('updatePolicy', { project: project.name, protected_paths: [' ./infra/ '] })
    expect(changed).toMatchObject({
      version: 2,
      policy: { protected_paths: ['infra/'], reply_format: 'repair' },
    })
    await expect(agent('applyDiff', { id, patch: addFilePatch('infra/two.tf') })).rejects.toMatchObject({
      code: 'protected_path',
    })

    const decisions = (await tape(id)).flatMap(({ event_type, details }) =>
      'policy_version' in details ? `${event_type} ${details.policy_version}` : [],
    )
    expect(decisions).toEqual(['act_approved 1', 'diff_policy_scope 1', 'scope_diff_denied 2'])
    expect(await lastEventOfType(database(), 'administration', 'policy_changed')).toMatchObject({
      actor: { email: admin.email },
      details: { version: 2, policy: changed.policy, changed: ['protected_paths'] },
    })
  })

  it('keeps its version when nothing changes, and refuses a change made from an older one', async () => {
    const { project } = await workspace()
    const admin = await person('admin')
    const rule = { project: project.id, pattern: 'pnpm test', effect: 'always' } as const
    expect([(await admin('addRule', rule)).version, (await admin('addRule', rule)).version]).toEqual([2, 2])
    await expect(admin('updatePolicy', { project: project.id, version: 1, rules: [] })).rejects.toMatchObject(
      { code: 'stale_revision' },
    )
    expect((await admin('getPolicy', { project: project.id })).policy.rules).toHaveLength(1)
  })

  it.each([
    [{ act_time_limit_minutes: 0 }, /^act_time_limit_minutes/],
    [{ protected_paths: ['/etc/passwd'] }, /\/etc\/passwd/],
    [{ rules: [{ pattern: 'ls', effect: 'always', modes: ['nope'] }] }, /Unknown mode/],
    [{ rules: [{ pattern: 'psql postgres://app:hunter22@db/app', effect: 'always' }] }, /secret/],
  ])('refuses %j with the cause', async (change, cause) => {
    const { project } = await workspace()
    await expect(
      (await person('admin'))('updatePolicy', { project: project.id, ...(change as object) }),
    ).rejects.toThrow(cause)
  })

  it("is not shown to another project's agent", async () => {
    const [one, other] = [await workspace(), await workspace()]
    await expect(one.agent('getPolicy', { project: other.project.id })).rejects.toMatchObject({
      code: 'not_found',
    })
  })
})

describe('a project', () => {
  it('can be renamed and lose its repository, but not take a name in use or a folder that is no repository', async () => {
    const [{ project }, other] = [await workspace(), await workspace()]
    const update = (change: object) =>
      person('admin').then((admin) => admin('updateProject', { project: project.id, ...change }))
    expect(await update({ name: 'Renamed' })).toMatchObject({
      name: 'Renamed',
      repository_path: project.repository_path,
    })
    await expect(update({ name: other.project.name.toUpperCase() })).rejects.toMatchObject({
      code: 'already_exists',
    })
    await expect(update({ repository_path: '/no/such/repository' })).rejects.toMatchObject({
      code: 'no_repository',
    })
    expect((await update({ repository_path: null })).repository_path).toBeNull()
  })
})

describe('an added mode', () => {
  it('joins the table and the gate without diffs, whatever the request says', async () => {
    const { agent, acting } = await workspace()
    const admin = await person('admin')
    const body = { id: 'Triage', description: 'Sorting reports', changes_code: false, allows_diff: true }
    expect((await http('POST', '/modes', { token: admin.token, body })).body).toMatchObject({
      id: 'triage',
      allows_diff: false,
    })

    const id = await acting({ mode: 'triage', files: ['new.ts'] })
    await expect(agent('applyDiff', { id, patch: addFilePatch('new.ts') })).rejects.toMatchObject({
      code: 'mode_violation',
    })
    expect((await agent('listModes', {})).modes.filter((mode) => mode.allows_diff)).toMatchObject([
      { id: 'implementation' },
    ])
    expect((await admin('getModeUse', {})).modes).toContainEqual({
      id: 'triage',
      runs: 1,
      violations: 1,
      early_tries: 0,
    })

    // A violation stays with the mode that it happened in, as on the audit page.
    await admin('changeMode', { id, mode_id: 'implementation' })
    expect((await admin('getModeUse', {})).modes).toContainEqual({
      id: 'triage',
      runs: 0,
      violations: 1,
      early_tries: 0,
    })
  })

  it('is refused when it needs to change code, with the advice to use implementation', async () => {
    const admin = await person('admin')
    await expect(
      admin('addMode', { id: 'hotfix', description: 'Urgent fixes', changes_code: true }),
    ).rejects.toThrow(/Use implementation/)
  })
})

describe('a token', () => {
  it('is shown once, stored only as a hash, and stops at once when revoked', async () => {
    const { reviewer, project } = await workspace()
    const request = {
      token: reviewer.token,
      body: { project: project.name },
      headers: { 'idempotency-key': 'token-1' },
    }
    const { id, token } = (await http('POST', '/tokens', request)).body
    expect((await http('POST', '/tokens', request)).body.error.code).toBe('already_exists')
    const stored = [
      database().token.findMany(),
      database().idempotencyRecord.findMany(),
      database().tapeEvent.findMany(),
    ]
    expect(JSON.stringify(await Promise.all(stored))).not.toContain(token)

    expect((await http('GET', '/runs', { token })).status).toBe(200)
    const lastUse = async () =>
      (await reviewer('listTokens', {})).tokens.find((each) => each.id === id)?.last_used_at
    await expect.poll(lastUse).toEqual(expect.any(String))
    await reviewer('revokeToken', { id })
    expect((await http('GET', '/runs', { token })).status).toBe(401)
  })

  it('is listed and revoked by its owner or an admin, and nobody else', async () => {
    const { agent, reviewer } = await workspace()
    expect((await reviewer('listTokens', {})).tokens.map((token) => token.id)).toEqual([reviewer.tokenId])
    await expect(reviewer('revokeToken', { id: agent.tokenId })).rejects.toMatchObject({ code: 'not_found' })
    expect((await (await person('admin'))('revokeToken', { id: agent.tokenId })).revoked_at).not.toBeNull()
  })

  it('gets terminal_act only from its owner, signed in', async () => {
    const { agent, owner } = await workspace()
    const request = { id: agent.tokenId, terminal_act: true }
    const signedIn = async (token: string) => ({
      caller: { ...(await authenticateToken(token)), token: null },
    })
    const admin = await person('admin')
    await expect(agent('updateToken', request)).rejects.toMatchObject({ code: 'forbidden' })
    await expect(owner('updateToken', request)).rejects.toMatchObject({ code: 'forbidden' })
    await expect(perform('updateToken', await signedIn(admin.token), request)).rejects.toMatchObject({
      code: 'forbidden',
    })
    expect((await perform('updateToken', await signedIn(owner.token), request)).terminal_act).toBe(true)
    expect((await admin('updateToken', { ...request, terminal_act: false })).terminal_act).toBe(false)
  })
})
