import { describe, expect, it } from 'vitest'
import type { Run } from '@/lib/contracts/resources/run'
import { drive } from './drive'
import { parseDuration } from './duration'

const NEW = { phase: 'plan', plan: null, allows_diff: true, tasks: [], handoff_count: 0, waiting_for: null }
const PLANNED = { plan: { complete: true, revision: 1 }, waiting_for: 'review' }
const ACTING = { ...PLANNED, phase: 'act', waiting_for: null }
const ended = (return_reason: string, more = {}) => ({ ...ACTING, phase: 'plan', return_reason, ...more })
const handedOff = (handoff_count: number) =>
  ended('handoff', { waiting_for: 'handoff', handoff_open: true, handoff_count, stuck: handoff_count >= 5 })

/** Each turn and each wait brings the next state, while there is one. */
async function play(states: object[], exitCode = 0) {
  const current = () => ({ ...NEW, ...states[0] }) as unknown as Run
  const steps: string[] = []
  const step = (name: string) => {
    steps.push(name)
    if (states.length > 1) states.shift()
    return exitCode
  }
  const driver = {
    waitMs: 100,
    readRun: async () => current(),
    takeTurn: async (side: string) => step(side),
    onWait: () => void step('wait'),
  }
  return [(await drive(driver, current())).outcome, steps.join(' ')]
}

describe('drive', () => {
  it.each([
    ['completed', 'init wait execute', [NEW, PLANNED, ACTING, ended('completed')]],
    ['awaiting_act', 'execute init wait', [ACTING, handedOff(1), PLANNED]],
    [
      'awaiting_act',
      'wait init wait',
      [PLANNED, { ...PLANNED, waiting_for: null, verdict: 'changes_requested' }, PLANNED],
    ],
    ['awaiting_act', 'execute wait', [ACTING, ended('expired')]],
    ['awaiting_act', 'wait', [ended('revoked')]],
    ['completed', 'wait execute', [ended('failed'), ACTING, ended('completed')]],
    ['completed', '', [ended('completed')]],
    ['failed', 'execute', [ACTING, ended('failed')]],
    ['stopped', 'execute', [ACTING, ended('revoked')]],
    ['stuck', 'execute', [ACTING, handedOff(5)]],
    ['answered', 'init', [{ allows_diff: false }]],
    ['no_progress', 'init init init', [NEW]],
    ['no_progress', 'execute execute execute', [ACTING]],
  ])('ends as %s after "%s"', async (outcome, steps, states) => {
    expect(await play(states)).toEqual([outcome, steps])
  })

  it('gives up on a client that fails, unless its part was done', async () => {
    expect(await play([NEW], 1)).toEqual(['client_failed', 'init'])
    expect(await play([{ allows_diff: false }], 1)).toEqual(['client_failed', 'init'])
    expect(await play([NEW, PLANNED], 1)).toEqual(['awaiting_act', 'init wait'])
  })
})

describe('parseDuration', () => {
  it('reads durations as people type them', () => {
    const typed = ['0', '90', '500ms', '1.5M', '1h 30m', ' 2 minutes ', '1d']
    expect(typed.map(parseDuration)).toEqual([0, 90_000, 500, 90_000, 5_400_000, 120_000, 86_400_000])
  })

  it.each(['', 'soon', '-5m', '1h30', '1.2.3', '3 months'])('refuses "%s"', (typed) => {
    expect(() => parseDuration(typed)).toThrow('looks like')
  })
})
