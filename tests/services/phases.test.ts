import { beforeAll, describe, expect, it } from 'vitest'
import { PHASE_TABLE, type PhaseEvent } from '@/lib/domain/phase/table'
import { database, dialect } from '@/lib/infra/database/client'
import { expireDueActs } from '@/lib/services/runs/read-run'
import { addFilePatch, HANDOFF, planText } from '../support/plans'
import { letActRunOut, workspace } from './support/workspace'

let space: Awaited<ReturnType<typeof workspace>>
beforeAll(async () => {
  space = await workspace()
})

const HAPPEN: Record<PhaseEvent, (id: string) => Promise<unknown>> = {
  act: (id) => space.reviewer('act', { id, revision: 1 }),
  completed: (id) => space.agent('reportResult', { id, status: 'completed' }),
  failed: (id) => space.agent('reportResult', { id, status: 'failed' }),
  handoff: (id) =>
    space.agent('reportResult', { id, status: 'need_layer1_fix', context_for_handoff: HANDOFF }),
  stop: (id) => space.reviewer('revoke', { id }),
  problem: (id) => space.agent('updateTask', { id, task: 'task_1', status: 'problem' }),
  new_revision: (id) => space.agent('submitPlan', { id, markdown: planText({ goal: 'Greet again.' }) }),
  new_requirement: (id) => space.agent('sendMessage', { id, text: 'Add a dark theme instead' }),
  changes_requested: (id) =>
    space.reviewer('review', { id, revision: 1, verdict: 'request_changes', body: 'No' }),
  mode_changed: (id) => space.reviewer('changeMode', { id, mode_id: 'debug' }),
  expired: letActRunOut,
}

// Written out from the manual, and not read from the table under test.
const CELLS = [
  // event, from, refusal, phase after, reason, waiting_for
  ['act', 'plan', null, 'act', null, null],
  ['act', 'act', 'wrong_phase', 'act', null, null],
  ['completed', 'plan', 'wrong_phase', 'plan', null, 'review'],
  ['completed', 'act', null, 'plan', 'completed', null],
  ['failed', 'plan', 'wrong_phase', 'plan', null, 'review'],
  ['failed', 'act', null, 'plan', 'failed', null],
  ['handoff', 'plan', 'wrong_phase', 'plan', null, 'review'],
  ['handoff', 'act', null, 'plan', 'handoff', 'handoff'],
  ['stop', 'plan', 'wrong_phase', 'plan', null, 'review'],
  ['stop', 'act', null, 'plan', 'revoked', null],
  ['problem', 'plan', null, 'plan', null, 'review'],
  ['problem', 'act', null, 'plan', 'problem', 'problem'],
  ['new_revision', 'plan', null, 'plan', null, 'review'],
  ['new_revision', 'act', null, 'plan', 'new_revision', 'review'],
  ['new_requirement', 'plan', null, 'plan', null, 'review'],
  ['new_requirement', 'act', null, 'plan', 'new_requirement', 'new_requirement'],
  ['changes_requested', 'plan', null, 'plan', null, null],
  ['changes_requested', 'act', null, 'plan', 'revoked', null],
  ['mode_changed', 'plan', null, 'plan', null, 'review'],
  ['mode_changed', 'act', null, 'plan', 'mode_changed', null],
  ['expired', 'plan', null, 'plan', null, 'review'],
  ['expired', 'act', null, 'plan', 'expired', null],
] as const

describe('the phase table', () => {
  it('has no cell that is not tested here', () => {
    const cells = Object.entries(PHASE_TABLE).flatMap(([event, row]) =>
      Object.keys(row).map((from) => `${event} ${from}`),
    )
    expect(CELLS.map(([event, from]) => `${event} ${from}`).sort()).toEqual(cells.sort())
  })

  it.each(CELLS)('%s in %s', async (event, from, refusal, phase, reason, waitingFor) => {
    // Design mode completes without a diff, which keeps git out of this table.
    const id = await (from === 'act' ? space.acting : space.planned)({ mode: 'design' })
    const outcome = await HAPPEN[event](id).then(
      () => null,
      (error) => error.code,
    )

    expect(outcome).toBe(refusal)
    const run = await space.agent('getRun', { id })
    expect(run).toMatchObject({ phase, return_reason: reason, waiting_for: waitingFor })
    expect(run.last_act?.end_reason ?? null).toBe(reason)
    const returns = (await space.tape(id)).filter((each) => each.event_type === 'returned_to_plan')
    expect(returns.map((each) => each.details.reason)).toEqual(reason ? [reason] : [])
  })
})

describe('the end of a turn', () => {
  const finishTasks = async (id: string) => {
    await space.agent('updateTask', { id, task: 'task_1', status: 'done' })
    await space.agent('updateTask', { id, task: 'task_2', status: 'cancelled' })
  }

  it('completes the Act once every task is finished and a change is on record', async () => {
    const id = await space.acting({ files: ['new.ts'] })
    expect(await space.agent('endTurn', { id })).toMatchObject({ run: { phase: 'act' }, notice: null })
    await finishTasks(id)
    expect(await space.agent('endTurn', { id })).toMatchObject({
      run: { phase: 'act' },
      notice_code: 'diff_required',
    })
    await space.agent('applyDiff', { id, patch: addFilePatch('new.ts') })
    expect((await space.agent('endTurn', { id })).run).toMatchObject({
      phase: 'plan',
      return_reason: 'completed',
    })
  })

  it('leaves alone a resumed Act in which no task has finished', async () => {
    const id = await space.acting({ mode: 'ops' })
    await finishTasks(id)
    await space.agent('endTurn', { id })
    await space.reviewer('act', { id, revision: 1 })
    expect((await space.agent('endTurn', { id })).run.phase).toBe('act')
  })
})

describe('a handoff', () => {
  const handOff = (id: string, context: object | undefined) =>
    space.agent('reportResult', { id, status: 'need_layer1_fix', context_for_handoff: context })

  it('gives Init the whole feedback, flat, until the next Act', async () => {
    const id = await space.acting()
    const context = { ...HANDOFF, execution_output_dir: '/no/such/folder', category: 'coverage_gap' }
    const feedback = { ...context, handoff_type: 'execute_to_init', timestamp: expect.any(String) }
    expect((await handOff(id, context)).feedback_from_execute).toEqual(feedback)

    await space.agent('submitPlan', { id, markdown: planText({ files: ['src/a.ts', 'src/b.ts'] }) })
    expect(await space.agent('getRun', { id })).toMatchObject({
      waiting_for: 'review',
      feedback_from_execute: feedback,
    })
    expect((await space.agent('listHandoffs', { id })).handoffs).toMatchObject([
      { open: false, answered_by_revision: 2 },
    ])
    expect((await space.reviewer('act', { id, revision: 2 })).feedback_from_execute).toBeNull()
  })

  it('stays open through the same text, however it is saved, and through an amendment', async () => {
    const id = await space.acting()
    await handOff(id, HANDOFF)
    await space.agent('submitPlan', { id, markdown: `\uFEFF${planText().replaceAll('\n', '\r\n')}\r\n` })
    await space.agent('amendPlan', { id, files: ['src/b.ts'], reason: 'As suggested' })
    expect((await space.agent('getRun', { id })).waiting_for).toBe('handoff')
    await expect(space.reviewer('act', { id, revision: 3 })).rejects.toMatchObject({ code: 'handoff_open' })
  })

  it('labels the run stuck at the fifth, and a reviewer can dismiss each', async () => {
    const id = await space.planned()
    const stuck = []
    for (let round = 0; round < 5; round += 1) {
      await space.reviewer('act', { id, revision: 1 })
      stuck.push((await handOff(id, HANDOFF)).stuck)
      await space.reviewer('dismissHandoff', { id, reason: 'The session does hold the name' })
    }
    expect(stuck).toEqual([false, false, false, false, true])
    await expect(space.reviewer('dismissHandoff', { id, reason: 'Again' })).rejects.toMatchObject({
      code: 'invalid_transition',
    })
  })

  it.each([
    ['no context', undefined, 'invalid_request', 'context_for_handoff'],
    ['a missing field', { ...HANDOFF, problem_details: null }, 'invalid_request', 'problem_details'],
    [
      'no suggestion',
      { ...HANDOFF, modification_suggestions: [] },
      'invalid_request',
      'modification_suggestions',
    ],
    [
      'a vague suggestion',
      { ...HANDOFF, modification_suggestions: ['请优化'] },
      'vague_suggestion',
      /example/i,
    ],
    [
      'an execution problem',
      { ...HANDOFF, category: 'environment' },
      'not_a_design_problem',
      /yourself|itself/,
    ],
  ])('with %s is refused with advice, and the Act goes on', async (_name, context, code, advice) => {
    const id = await space.acting()
    await expect(handOff(id, context)).rejects.toMatchObject({ code, message: expect.stringMatching(advice) })
    expect(await space.agent('getRun', { id })).toMatchObject({
      phase: 'act',
      handoff_count: 0,
      act: { ended_at: null },
    })
  })
})

it.runIf(dialect() === 'sqlite')('shows an Act as ended while its expiry cannot be stored', async () => {
  const id = await space.acting()
  await letActRunOut(id)
  await database().$queryRaw`PRAGMA query_only = ON`
  try {
    expect(await space.agent('getRun', { id })).toMatchObject({ phase: 'plan', return_reason: 'expired' })
    expect((await space.agent('listRuns', { search: id })).runs).toHaveLength(1)
    expect((await space.agent('getInbox', {})).has_runs).toBe(true)
    expect((await space.eventTypes(id)).at(-1)).toBe('act_approved')
    await expect(expireDueActs(new Date()), 'the clock, which logs it').rejects.toThrow(/readonly|read-only/)
  } finally {
    await database().$queryRaw`PRAGMA query_only = OFF`
  }
  expect((await space.eventTypes(id)).at(-1)).toBe('returned_to_plan')
})
