import { describe, expect, it } from 'vitest'
import { authenticateToken } from '@/lib/services/access/authenticate'
import { revokeToken } from '@/lib/services/tokens/revoke'
import { OPERATOR } from '@/lib/services/write-administration'
import { perform } from '@/lib/transport/perform'
import { addFilePatch, planText } from '../support/plans'
import { http } from './support/http'
import { person, workspace } from './support/workspace'

describe('an Act that names no paths', () => {
  it("resumes with the last Act's, by the route and by the word, until a new revision", async () => {
    const { agent, reviewer, planned } = await workspace()
    const files = ['kept.ts', 'removed.ts']
    const id = await planned({ files })
    await reviewer('act', { id, revision: 1, files: ['kept.ts'] })

    await reviewer('revoke', { id })
    expect((await reviewer('act', { id, revision: 1 })).act?.files).toEqual(['kept.ts'])
    await reviewer('revoke', { id })
    await reviewer('sendMessage', { id, text: 'Act', revision: 1 })
    await expect(agent('applyDiff', { id, patch: addFilePatch('removed.ts') })).rejects.toMatchObject({
      code: 'scope_violation',
    })

    await agent('submitPlan', { id, markdown: planText({ files }) })
    expect((await reviewer('act', { id, revision: 2 })).act?.files).toEqual(files)
  })
})

describe('a plan with no paths', () => {
  it('is complete, and waits for review, just while the mode has no diffs', async () => {
    const { agent, reviewer, started } = await workspace()
    const id = await started()
    await agent('submitPlan', { id, markdown: planText().replace(/- `src.*/, 'Split the service in two.') })
    const waiting = { waiting_for: 'review', plan: { complete: true, missing: [] } }
    const lacking = { waiting_for: null, plan: { complete: false, missing: ['changes'] } }

    expect(await reviewer('changeMode', { id, mode_id: 'design' })).toMatchObject(waiting)
    expect(await reviewer('changeMode', { id, mode_id: 'implementation' })).toMatchObject(lacking)
    await reviewer('changeMode', { id, mode_id: 'planning' })
    expect((await reviewer('act', { id, revision: 1 })).phase).toBe('act')
  })
})

describe('a token that is revoked while its request is under way', () => {
  it('neither approves nor commits', async () => {
    const { agent, reviewer, owner, planned, acting } = await workspace()
    const [waiting, approved] = [await planned(), await acting({ files: ['new.ts'] })]
    const asReviewer = { caller: await authenticateToken(reviewer.token) }
    const asAgent = { caller: await authenticateToken(agent.token) }
    await revokeToken(OPERATOR, { id: reviewer.tokenId })
    await revokeToken(OPERATOR, { id: agent.tokenId })

    const refused = { code: 'unauthorized' }
    await expect(perform('act', asReviewer, { id: waiting, revision: 1 })).rejects.toMatchObject(refused)
    const patch = addFilePatch('new.ts')
    await expect(perform('applyDiff', asAgent, { id: approved, patch })).rejects.toMatchObject(refused)
    expect((await owner('getRun', { id: approved })).head_commit).toBeNull()
  })
})

describe('a misnamed field that was meant to limit something', () => {
  const rule = { pattern: 'make deploy', effect: 'always', mode: 'ops' }

  it.each([
    ['mode', 'POST', '/runs', { title: 'Sketch', project: 'PROJECT', mode: 'design' }],
    ['paths', 'POST', '/runs/RUN/act', { revision: 1, paths: ['src/a.ts'] }],
    ['mode', 'POST', '/tokens', { project: 'PROJECT', mode: ['debug'] }],
    ['policy', 'PATCH', '/projects/PROJECT/policy', { policy: { independent_review: true } }],
    ['rules.0.mode', 'PATCH', '/projects/PROJECT/policy', { rules: [rule] }],
    ['mode', 'POST', '/projects/PROJECT/rules', rule],
  ])('is refused by name: %s in %s %s', async (field, method, path, body) => {
    const { project, planned } = await workspace()
    const id = await planned()
    const { token } = await person('admin')
    const filled = (text: string) => text.replace('PROJECT', project.id).replace('RUN', id)
    const answer = await http(method, filled(path), { token, body: filled(JSON.stringify(body)) })
    expect(answer.body.error).toMatchObject({ code: 'invalid_request', details: { field } })
  })
})
