import { describe, expect, it, vi } from 'vitest'
import type { Role } from '@/lib/domain/roles'
import { database } from '@/lib/infra/database/client'
import { authenticateSession, authenticateToken, reauthenticate } from '@/lib/services/access/authenticate'
import { changeOwnPassword, resetPassword } from '@/lib/services/members/password'
import { OPERATOR } from '@/lib/services/write-administration'
import { perform } from '@/lib/transport/perform'
import { PASSWORD } from '../support/accounts'
import { http } from './support/http'
import { accept, browserOf, codeOf, newEmail, secretOf, userOf } from './support/members'
import { person, withToken, workspace } from './support/workspace'

const admin = await person('admin')

const idOf = async (member: typeof admin) => (await member('getCaller', {})).user.id
const invite = (role: Role = 'reviewer', by = admin) => by('createInvitation', { email: newEmail(), role })

async function joined(role: Role = 'reviewer') {
  const email = await accept((await invite(role)).url, { name: 'Sample Member' })
  const browser = await browserOf(email)
  return { ...(await userOf(browser)), browser }
}

async function tapeAbout(email: string) {
  const { events } = await admin('getAdministrationTape', { limit: 2000 })
  return events.filter(({ details }) => details.email === email || details.owner === email)
}
const typesAbout = async (email: string) => (await tapeAbout(email)).map((event) => event.event_type)

describe('the last admin', () => {
  it('cannot be demoted or removed', async () => {
    const id = await idOf(admin)
    expect(await codeOf(admin('updateMember', { id, role: 'reviewer' }))).toBe('last_admin')
    expect((await http('DELETE', `/members/${id}`, { token: admin.token })).status).toBe(409)
    expect(await admin('updateMember', { id, role: ' Admin' })).toMatchObject({ role: 'admin' })
  })

  it('is left standing when all step down at once', async () => {
    const admins = [admin, await person('admin'), await person('admin')]
    const outcomes = await Promise.all(
      admins.map(async (each) => codeOf(each('updateMember', { id: await idOf(each), role: 'viewer' }))),
    )
    expect(outcomes.toSorted()).toEqual(['last_admin', 'ok', 'ok'])
    await admins[outcomes.indexOf('last_admin')]('updateMember', { id: await idOf(admin), role: 'admin' })
  })
})

describe('an invitation', () => {
  it('adds its address with its role, once, whatever the holder types', async () => {
    const { url, email, id } = await admin('createInvitation', { email: ' New@Example.com', role: 'viewer' })
    expect(email).toBe('new@example.com')
    expect(await codeOf(accept(url, { password: 'short' }))).toBe('invalid_request')
    const uses = [1, 2].map(() => codeOf(accept(url, { email: 'other@example.com', name: ' A\nName ' })))
    expect((await Promise.all(uses)).sort()).toEqual(['not_found', 'ok'])

    expect(await userOf(await browserOf(email))).toMatchObject({ name: 'A Name', role: 'viewer' })
    expect(await tapeAbout(email)).toMatchObject([
      { event_type: 'member_invited', actor: { email: admin.email } },
      { event_type: 'member_joined', actor: { email }, details: { invitation_id: id, role: 'viewer' } },
    ])
    expect(await codeOf(admin('createInvitation', { email, role: 'admin' }))).toBe('already_exists')
    expect(await codeOf(admin('revokeInvitation', { id }))).toBe('invalid_transition')
  })

  it('ends when it is replaced, revoked or a week old', async () => {
    const [replaced, revoked, old] = [await invite('admin'), await invite(), await invite()]
    const replacement = await admin('createInvitation', { email: replaced.email, role: 'viewer' })
    await admin('revokeInvitation', { id: revoked.id })
    await admin('revokeInvitation', { id: revoked.id })
    const { invitations } = await admin('listInvitations', {})
    expect(invitations.map(({ id }) => id).sort()).toEqual([replacement.id, old.id].sort())
    expect(await typesAbout(revoked.email)).toEqual(['member_invited', 'invitation_revoked'])
    for (const { url } of [replaced, revoked]) expect(await codeOf(accept(url))).toBe('not_found')

    vi.setSystemTime(Date.now() + 7 * 24 * 60 * 60_000)
    const late = await codeOf(accept(old.url))
    vi.useRealTimers()
    expect(late).toBe('not_found')
  })

  it('leaves its secret nowhere, even for a retry', async () => {
    const request = {
      token: admin.token,
      body: { email: newEmail(), role: 'viewer' },
      headers: { 'idempotency-key': 'invite' },
    }
    const { body } = await http('POST', '/invitations', request)
    expect((await http('POST', '/invitations', request)).status).toBe(409)
    const stored = [
      await database().invitation.findMany(),
      await database().idempotencyRecord.findMany(),
      await tapeAbout(body.email),
    ]
    expect(JSON.stringify(stored)).not.toContain(secretOf(body.url))
  })

  it.each(['updateMember', 'removeMember'] as const)('ends with its maker’s rights: %s', async (change) => {
    const leaving = await person('admin')
    const links = [
      await invite('admin', leaving),
      await leaving('createPasswordReset', { id: await idOf(admin) }),
    ]
    const underWay = { caller: await authenticateToken(leaving.token) }
    await admin(change, { id: await idOf(leaving), role: 'reviewer' })
    for (const { url } of links) expect(await codeOf(accept(url))).toBe('not_found')
    expect(await codeOf(perform('createInvitation', underWay, { email: newEmail(), role: 'admin' }))).toBe(
      change === 'removeMember' ? 'unauthorized' : 'forbidden',
    )
  })
})

describe('a member', () => {
  it('has a new role at once, in a browser and with a token', async () => {
    const { id, email, browser } = await joined()
    const own = await withToken({ user: email })
    await admin('updateMember', { id, role: 'viewer' })
    expect(await userOf(browser)).toMatchObject({ role: 'viewer' })
    expect(await codeOf(own('createToken', {}))).toBe('forbidden')
    expect((await tapeAbout(email)).at(-1).details).toMatchObject({ from: 'reviewer', role: 'viewer' })
  })

  it('loses every way in when removed, stays on the tapes, and comes back with none of them', async () => {
    const { project, planned, tape } = await workspace({ withRepository: false })
    const { id, email, browser } = await joined()
    const [own, agent] = [
      await withToken({ user: email }),
      await withToken({ user: email, project: project.id }),
    ]
    const run = await planned()
    await own('act', { id: run, revision: 1 })
    const reset = await admin('createPasswordReset', { id })
    const waysIn = async () => [
      await userOf(browser),
      await codeOf(own('getCaller', {})),
      await codeOf(agent('getCaller', {})),
      await codeOf(browserOf(email)),
      await codeOf(accept(reset.url)),
    ]
    const none = [null, 'unauthorized', 'unauthorized', 'unauthorized', 'not_found']

    await admin('removeMember', { id })
    expect(await waysIn()).toEqual(none)
    expect((await admin('listMembers', {})).members.map((member) => member.id)).not.toContain(id)
    expect((await typesAbout(email)).slice(-4)).toEqual([
      'member_removed',
      'token_revoked',
      'token_revoked',
      'invitation_revoked',
    ])
    const approval = (await tape(run)).find((event) => event.event_type === 'act_approved')
    expect(approval.actor).toEqual({ type: 'person', id, email, name: 'Sample Member' })
    expect(await codeOf(admin('updateMember', { id, role: 'admin' }))).toBe('not_found')

    await accept((await admin('createInvitation', { email, role: 'viewer' })).url, {
      password: 'another-password',
    })
    expect(await userOf(await browserOf(email, 'another-password'))).toEqual({
      id,
      email,
      name: 'Sample Member',
      role: 'viewer',
    })
    expect(await waysIn()).toEqual(none)
  })
})

describe('a password', () => {
  const password = 'another-password'

  it('is reset by a link, which ends sessions only once it is used', async () => {
    const { id, email, browser } = await joined()
    const token = await withToken({ user: email })
    const link = await admin('createPasswordReset', { id })
    const openStream = await authenticateSession(browser)

    await accept(link.url, { password })
    expect(await codeOf(reauthenticate(openStream))).toBe('unauthorized')
    expect(await codeOf(browserOf(email))).toBe('unauthorized')
    expect(await userOf(await browserOf(email, password))).toMatchObject({ id, role: 'reviewer' })
    expect(await codeOf(token('getCaller', {}))).toBe('ok')
    expect(await codeOf(accept(link.url))).toBe('not_found')
    expect((await tapeAbout(email)).slice(-2)).toMatchObject([
      { event_type: 'password_reset_issued', actor: { email: admin.email } },
      { event_type: 'password_changed', details: { invitation_id: link.id } },
    ])
  })

  it('shuts out sign-ins that were under way when it was reset', async () => {
    const { email } = await joined()
    const reset = resetPassword(OPERATOR, { email, password })
    const browsers = await Promise.all([1, 2, 3, 4, 5].map(() => browserOf(email).catch(() => new Headers())))
    await reset
    for (const browser of browsers) expect(await userOf(browser)).toBeNull()
  })

  it('is changed by its owner, who alone stays signed in', async () => {
    const { id, email, browser } = await joined('viewer')
    const elsewhere = await browserOf(email)
    const link = await admin('createPasswordReset', { id })
    const call = { caller: await authenticateSession(browser) }
    await expect(changeOwnPassword(call, { current: 'a guess', password })).rejects.toThrow(
      'current password is wrong',
    )
    await expect(changeOwnPassword(call, { current: PASSWORD, password: 'short' })).rejects.toThrow(
      'The password must have',
    )

    await changeOwnPassword(call, { current: PASSWORD, password })
    expect([await userOf(browser), await userOf(elsewhere)]).toMatchObject([{ id }, null])
    expect(await codeOf(browserOf(email, password))).toBe('ok')
    expect(await codeOf(accept(link.url))).toBe('not_found')
    expect((await tapeAbout(email)).at(-2)).toMatchObject({ event_type: 'password_changed', actor: { id } })
  })
})

it("stops a reviewer's agent tokens when they are made a viewer, and keeps their own", async () => {
  const { owner, agent, started } = await workspace({ withRepository: false })
  await admin('updateMember', { id: await idOf(owner), role: 'admin' })
  await started()
  await admin('updateMember', { id: await idOf(owner), role: 'viewer' })
  expect(await codeOf(started())).toBe('unauthorized')
  expect((await owner('getCaller', {})).user.role).toBe('viewer')
  expect((await tapeAbout(owner.email)).at(-1)).toMatchObject({
    event_type: 'token_revoked',
    details: { token_id: agent.tokenId },
  })
})
