import { describe, expect, it } from 'vitest'
import { hashOf } from '@/lib/domain/tape/chain'
import { EVENT_KINDS, typesOfKind } from '@/lib/domain/tape/kinds'
import { foldReads, IDLE_MS, lastSeq } from '@/lib/domain/tape/timeline'
import { isViolation } from '@/lib/domain/tape/violations'
import { extendTape, sampleRead } from '../support/long-tape'
import { addFilePatch, HANDOFF } from '../support/plans'
import { workspace } from './support/workspace'

const { agent, reviewer, started, planned, tape } = await workspace()
const LENGTH = 25_000
const long = await started()
await extendTape(process.env, long, LENGTH)

const spans = (entries) => entries.map((entry) => [entry.event.seq, lastSeq(entry)])
const seqs = (entries) => entries.map((entry) => entry.event.seq)

async function readAll(id, direction: 'forwards' | 'backwards', filter = {}) {
  const pages = []
  const { seq: head } = await reviewer('getRun', { id })
  let cursor = direction === 'forwards' ? { after: 0 } : {}
  while (cursor) {
    const page = await reviewer('getTimeline', { id, limit: 500, ...filter, ...cursor })
    pages.push(page)
    cursor =
      direction === 'forwards' ? page.to < head && { after: page.to } : page.from > 1 && { before: page.from }
  }
  return (direction === 'forwards' ? pages : pages.reverse()).flatMap((page) => page.entries)
}

describe('the timeline', () => {
  it('opens at the end of the tape, oldest first', async () => {
    const { entries, from, to } = await reviewer('getTimeline', { id: long, limit: 8 })
    expect(seqs(entries)).toEqual([24_991, 24_994, 24_995, 24_996, 24_997, 24_998, 24_999, 25_000])
    expect([from, to, entries[0].count]).toEqual([24_991, LENGTH, 3])
  })

  it('gives each event once, and the same rows in both directions', async () => {
    const forwards = spans(await readAll(long, 'forwards'))
    expect(spans(await readAll(long, 'backwards'))).toEqual(forwards)
    expect(forwards.map(([first]) => first)).toEqual([
      1,
      ...forwards.slice(0, -1).map(([, last]) => last + 1),
    ])
    expect(forwards.at(-1)).toEqual([LENGTH, LENGTH])
  })

  it('gives one read out of a run, and nothing beyond either end', async () => {
    const page = (range) => reviewer('getTimeline', { id: long, ...range })
    expect(spans((await page({ after: 11, before: 13 })).entries)).toEqual([[12, 12]])
    expect(await page({ before: 0 })).toEqual({ entries: [], from: 1, to: 0 })
    expect(await page({ after: LENGTH + 5 })).toEqual({ entries: [], from: LENGTH + 1, to: LENGTH })
  })

  it('folds a run of reads that spans pages, but not across an idle gap or over the selected event', async () => {
    const id = await started()
    await extendTape(process.env, id, 10_500, (seq) => ({
      ...sampleRead(`${seq}.ts`),
      pauseMs: seq === 10_400 ? IDLE_MS : 10,
    }))
    const entries = await readAll(id, 'forwards')
    expect(spans(foldReads(entries, null)).slice(2)).toEqual([
      [3, 10_399],
      [10_400, 10_500],
    ])
    const reads = (await reviewer('getTimeline', { id, after: 2, kind: 'reads', limit: 5 })).entries
    expect(spans(foldReads(reads, 5)).flat()).toEqual([3, 4, 5, 5, 6, 7])
  })

  it('filters by kind', async () => {
    const violations = await readAll(long, 'backwards', { kind: 'violations' })
    expect(seqs(violations)).toEqual(Array.from({ length: 25 }, (_, index) => (index + 1) * 1000))
    const everyType = new Set(EVENT_KINDS.flatMap(typesOfKind))
    expect(typesOfKind('violations').sort()).toEqual(
      [...everyType].filter((event_type) => isViolation({ event_type })).sort(),
    )
  })

  it('counts a command as one, whatever the gate made of it', async () => {
    const { entries } = await reviewer('getTimeline', { id: long, kind: 'commands', after: 998, limit: 3 })
    expect(seqs(entries)).toEqual([999, 1000, 1004])
  })

  it('says how far a search got, and finds a match however deep', async () => {
    const search = 'module-12.ts'
    expect(await reviewer('getTimeline', { id: long, search })).toEqual({
      entries: [],
      from: 15_001,
      to: LENGTH,
    })
    expect(seqs(await readAll(long, 'backwards', { search }))).toEqual([12])
  })

  it.each([
    ['ÉCOLE', [3]],
    ['ｅｃｏｌｅ', []],
    ['ＳＲＣ école', [3]],
    ['%', [4]],
    ['a_b', [4]],
    ['c:\\temp "x"', [6]],
    ['登录', [7]],
    ['operation', []],
    ['event_000005', [5]],
  ])('searches for %s as it was typed', async (search, found) => {
    const id = await started()
    const paths = ['src/École.ts', '100% a_b', 'axb', 'C:\\temp\\"x"', '文档/登录.md']
    await extendTape(process.env, id, 7, (seq) => sampleRead(paths[seq - 3]))
    expect(seqs((await reviewer('getTimeline', { id, search, after: 2 })).entries)).toEqual(found)
  })

  it("is not found with another project's token", async () => {
    const other = (await workspace({ withRepository: false })).agent
    await expect(other('getTimeline', { id: long })).rejects.toMatchObject({ code: 'not_found' })
    await expect(other('getTapeOverview', { id: long })).rejects.toMatchObject({ code: 'not_found' })
  })
})

describe('the overview of a tape', () => {
  it('gives the phases end to end, with violations and handoffs marked', async () => {
    const id = await planned()
    await expect(agent('applyDiff', { id, patch: addFilePatch('new.ts') })).rejects.toThrow()
    await reviewer('act', { id, revision: 1 })
    await agent('reportResult', { id, status: 'need_layer1_fix', context_for_handoff: HANDOFF })

    const events = await tape(id)
    const at = (type) => events.find((event) => event.event_type === type)
    const stretch = (phase, from, to) => ({
      phase,
      seq: from.seq,
      started_at: from.timestamp,
      ended_at: to.timestamp,
    })
    const mark = (kind, { seq, timestamp }) => ({ kind, seq, timestamp, count: 1 })
    expect(await reviewer('getTapeOverview', { id })).toEqual({
      phases: [
        stretch('plan', events[0], at('act_approved')),
        stretch('act', at('act_approved'), at('returned_to_plan')),
        stretch('plan', at('returned_to_plan'), events.at(-1)),
      ],
      marks: [
        { ...mark('violation', at('phase_diff_denied')), early_try: true },
        mark('handoff', at('handoff_requested')),
      ],
    })
  })

  it('stays small when nearly every event is a violation, and counts them all', async () => {
    const id = await started()
    const [refusal] = (await reviewer('getTape', { id: long, after: 999, limit: 1 })).events
    await extendTape(process.env, id, 3000, () => refusal)
    const { marks } = await reviewer('getTapeOverview', { id })
    expect(marks).toHaveLength(200)
    expect(marks.reduce((sum, mark) => sum + mark.count, 0)).toBe(2998)
  })
})

it('a seeded tape is a valid chain, which the gate can extend', async () => {
  const id = await started()
  await extendTape(process.env, id, 1200)
  await agent('addTask', { id, name: 'One more' })
  const events = await tape(id)
  expect(events).toHaveLength(1201)
  expect(events.map(({ hash: _hash, ...content }) => hashOf(content))).toEqual(events.map(({ hash }) => hash))
  expect(events.slice(1).map((event) => event.prev_hash)).toEqual(events.slice(0, -1).map(({ hash }) => hash))
})
