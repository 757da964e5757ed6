import { describe, expect, it } from 'vitest'
import { approved } from './support/approved-run'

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
