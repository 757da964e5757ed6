import { describe, expect, it } from 'vitest'
import { planText } from '../support/plans'
import { workspace } from './support/workspace'

const { agent, reviewer, started, planned, acting, eventTypes } = await workspace({ withRepository: false })
const READ = { tool: 'Read', kind: 'read', check_news: true } as const

describe('updating a run', () => {
  it('records a new title and branch once, and finds the run by them', async () => {
    const id = await started()
    await agent('updateRun', { id, title: 'Rename the flag', branch: 'flags' })
    await agent('updateRun', { id, branch: 'flags' })
    expect((await eventTypes(id)).slice(2)).toEqual(['title_changed', 'branch_changed'])
    const { runs } = await reviewer('listRuns', { search: 'the FLAG', branch: 'flags' })
    expect(runs.map((run) => run.id)).toEqual([id])
  })
})

describe('news on a tool call', () => {
  it('is announced until a briefing delivers it', async () => {
    const id = await planned()
    expect(await agent('checkToolCall', { id, ...READ })).toMatchObject({ has_news: false })
    await reviewer('act', { id, revision: 1 })
    expect(await agent('checkToolCall', { id, ...READ })).toMatchObject({ has_news: true })
    expect((await agent('getBriefing', { id, detail: 'news' })).events).toHaveLength(1)
    expect(await agent('checkToolCall', { id, ...READ })).toMatchObject({ has_news: false })
  })
})

describe('swapping a run after a cleared conversation', () => {
  it('is a person’s decision, and sends the session key to the previous run', async () => {
    const previous = await acting()
    const start = { title: 'Cleared', session_key: 'cleared', previous_run_id: previous }
    const { id } = await agent('createRun', start)
    await agent('submitPlan', { id, markdown: planText() })

    await expect(agent('swapRun', { id })).rejects.toMatchObject({ code: 'forbidden' })
    expect(await reviewer('swapRun', { id })).toMatchObject({ id: previous, phase: 'act' })
    expect(await agent('getRun', { id })).toMatchObject({ swapped_for: previous, waiting_for: null })
    expect(await agent('createRun', start)).toMatchObject({ id: previous, resumed: true })
    expect(await agent('checkToolCall', { id, ...READ })).toMatchObject({ code: 'run_swapped' })
  })

  it('ends the new run’s own Act', async () => {
    const { id } = await agent('createRun', { title: 'Cleared', previous_run_id: await planned() })
    await agent('submitPlan', { id, markdown: planText() })
    await reviewer('act', { id, revision: 1 })
    await reviewer('swapRun', { id })
    expect(await agent('getRun', { id })).toMatchObject({ phase: 'plan' })
  })

  it('keeps the way back through a second clearing', async () => {
    const previous = await planned()
    const first = await agent('createRun', { title: 'Cleared', previous_run_id: previous })
    const second = await agent('createRun', { title: 'Cleared again', previous_run_id: first.id })
    expect(second.previous_run_id).toBe(previous)
  })

  it('never leads to another project’s run', async () => {
    const foreign = await (await workspace({ withRepository: false })).planned()
    const { id, previous_run_id } = await agent('createRun', { title: 'Cleared', previous_run_id: foreign })
    expect(previous_run_id).toBeNull()
    await expect(reviewer('swapRun', { id })).rejects.toMatchObject({ code: 'invalid_transition' })
  })
})
