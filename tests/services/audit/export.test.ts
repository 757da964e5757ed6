import { generateKeyPairSync } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { sha256 } from '@/lib/domain/tape/chain'
import { signCheckpoint } from '@/lib/domain/tape/proof/checkpoint'
import { verifyExport } from '@/lib/domain/tape/proof/export'
import { signingKey } from '@/lib/infra/signing-key'
import { verifyDatabase } from '@/lib/services/tape/verify'
import { extendTape, sampleRead } from '../../support/long-tape'
import { person, workspace } from '../support/workspace'
import { verifyIndependently } from './independent-verifier'
import { rechain, textOf } from './support'

const { agent, reviewer, acting, started, tape } = await workspace({ withRepository: false })
const { public_key: key } = await agent('getSigningKey', {})
const id = await acting()
await agent('checkToolCall', { id, tool: 'Bash', kind: 'shell', command: 'echo "中文 😀 \u2028 a:b\\\\"' })
await agent('checkToolCall', { id, tool: 'Write', kind: 'write', paths: ['other.ts'] })
const text = await textOf(await reviewer('exportTape', { id }))
const lines = text.trimEnd().split('\n')
const events = lines.slice(0, -1)
const checkpoint = lines[6]

const edited = (index: number, from: string | RegExp, to: string) =>
  lines.with(index, lines[index].replace(from, to))

function forged(privateKey?: Parameters<typeof signCheckpoint>[1], tapeId = id) {
  const chain = rechain(
    events
      .toSpliced(4, 1)
      .map((line) => JSON.parse(line))
      .concat(JSON.parse(events[4])),
  )
  const head = { tape_id: tapeId, seq: 6, hash: chain[5].hash }
  const last = privateKey ? JSON.stringify(signCheckpoint([head], privateKey, new Date())) : checkpoint
  return [...chain.map((event) => JSON.stringify(event)), last]
}

test('an export is the tape, one event a line, and a checkpoint that a verifier of its own accepts', async () => {
  expect(events.map((line) => JSON.parse(line))).toEqual(await tape(id))
  expect(text).not.toContain('\u2028')
  expect(await verifyExport(lines, key)).toMatchObject({
    ok: true,
    tape_id: id,
    events: 6,
    key_checked: true,
  })
  expect(await verifyIndependently(text, key)).toMatchObject({ tape_id: id, seq: 6 })
})

test('the example in the docs verifies, and shows the very bytes that are hashed', async () => {
  const page = readFileSync('docs/reference/tape.md', 'utf8')
  const [, example, hashed] = /```jsonl\n(.*?)\n```.*?```json\n(.*?)\n```/s.exec(page) ?? []
  const [event, { public_key }] = example.split('\n').map((line) => JSON.parse(line))
  expect(await verifyExport(example.split('\n'), public_key)).toMatchObject({ ok: true, events: 1 })
  expect(sha256(hashed)).toBe(event.hash)
})

test('spacing, escapes, blank lines and the order of keys make no difference', async () => {
  const respelled = lines.flatMap((line) => {
    const reversed = Object.fromEntries(Object.entries(JSON.parse(line)).reverse())
    return [JSON.stringify(reversed, null, 1).replaceAll('\n', ' ').replace('中', '\\u4e2d'), '']
  })
  expect(await verifyExport(respelled, key)).toMatchObject({ ok: true })
})

describe('both verifiers refuse, and Actgate names the place of', () => {
  const otherKey = generateKeyPairSync('ed25519').privateKey
  const rehashed = JSON.stringify(
    rechain(
      edited(2, 'src/a.ts', 'src/z.ts')
        .slice(0, 3)
        .map((line) => JSON.parse(line)),
    )[2],
  )
  test.each<[string, string[], number, number | null, RegExp]>([
    ['an edit', edited(4, '中文', '英文'), 5, 5, /event_000005 was edited/],
    ['an edit with a fresh hash', lines.with(2, rehashed), 4, 4, /does not follow event_000003/],
    ['a removed event', lines.toSpliced(2, 1), 3, 3, /event_000003 is missing/],
    ['a removed first event', lines.slice(1), 1, 1, /event_000001 is missing/],
    ['a swap', lines.with(2, lines[3]).with(3, lines[2]), 3, 3, /out of order: event_000004/],
    ['a repeated event', lines.toSpliced(2, 0, lines[1]), 3, 3, /out of order: event_000002/],
    ['a cut before the checkpoint', lines.toSpliced(4, 2), 5, 5, /event_000005 to event_000006 are missing/],
    ['every event removed', [checkpoint], 1, 1, /event_000001 to event_000006 are missing/],
    ['a cut that takes the checkpoint', lines.slice(0, 4), 4, 5, /cut off after event_000004/],
    ['a cut within a line', [...lines.slice(0, 3), lines[3].slice(0, 90)], 4, 4, /not valid JSON/],
    ['a cut within the checkpoint', [...events, checkpoint.slice(0, 90)], 7, null, /checkpoint is not valid/],
    ['a line after the checkpoint', [...lines, lines[5]], 8, null, /nothing may follow/],
    ['a rewritten chain', forged(), 7, 6, /rewritten at or before/],
    ['a rewritten chain signed by another key', forged(otherKey), 7, 1, /signed by another key/],
    ['a tape under the name of another', forged(signingKey(), 'run_other'), 7, 1, /another tape/],
    ['an edited checkpoint', edited(6, '"seq":6', '"seq":5').toSpliced(5, 1), 6, null, /after it was signed/],
    ['a later version', edited(6, '"version":1', '"version":2'), 7, null, /newer Actgate/],
    ['a key written twice', edited(3, '{', '{"event_type":"act_refused",'), 4, 4, /same key twice/],
    [
      'a nested key written twice',
      edited(3, '"details":{', '"details":{"vi\\u0061":"x",'),
      4,
      4,
      /same key twice/,
    ],
    ['a key written twice in the checkpoint', edited(6, '"tapes"', '"tapes":[],"tapes"'), 7, null, /twice/],
    ['an extra field', edited(1, '{', '{"approved":true,'), 2, 2, /extra field "approved"/],
    ['an extra __proto__', edited(1, '"details":{', '"details":{"__proto__":{},'), 2, 2, /was edited/],
    ['an extra field in the checkpoint', edited(6, /}$/, ',"note":1}'), 7, null, /extra field "note"/],
    ['a number that has no canonical form', edited(3, '"revision":1', '"revision":1e999'), 4, 4, /edited/],
    ['an empty file', [], 1, null, /empty/],
  ])('%s', async (_name, changed, line, seq, message) => {
    const problem = { line, seq, message: expect.stringMatching(message) }
    expect(await verifyExport(changed, key)).toEqual({ ok: false, problem })
    await expect(verifyIndependently(changed.join('\n'), key)).rejects.toThrow()
  })

  test('but without a key, a forgery is only called consistent', async () => {
    expect(await verifyExport(forged(otherKey), null)).toMatchObject({ ok: true, key_checked: false })
  })
})

test('a tape past 10,000 events pages, exports as it was when asked, and verifies', async () => {
  const long = await started()
  await extendTape(process.env, long, 10_050, (seq) => sampleRead(`src/${seq}.ts`))
  const seqs: number[] = []
  for (let after: number | null = 0; after !== null; ) {
    const page = await agent('getTape', { id: long, after, limit: 2000 })
    seqs.push(...page.events.map((event) => event.seq))
    after = page.next as number | null
  }
  expect(seqs).toEqual(Array.from({ length: 10_050 }, (_, index) => index + 1))

  const download = await agent('exportTape', { id: long })
  await agent('addTask', { id: long, name: 'Added during the export' })
  const exported = await textOf(download)
  expect(await verifyExport(exported.split('\n'), key)).toMatchObject({ ok: true, events: 10_050 })
  expect((await verifyDatabase(null)).problems).toEqual([])
  expect(await agent('checkChain', { id: long })).toEqual({
    after: 9051,
    last: 10_051,
    seq: 10_051,
    problem: null,
    next: null,
  })
  expect(await agent('checkChain', { id: long, after: 0 })).toMatchObject({ last: 1000, next: 1000 })
})

test('people read and export the administration tape, and agents do not', async () => {
  const viewer = await person('viewer')
  const { events: all } = await viewer('getAdministrationTape', {})
  const newest = await viewer('getAdministrationTape', { order: 'newest', limit: 2 })
  const older = await viewer('getAdministrationTape', { order: 'newest', after: newest.next ?? 0 })
  expect([...newest.events, ...older.events]).toEqual(all.toReversed())

  const exported = await textOf(await viewer('exportAdministrationTape', {}))
  expect(await verifyIndependently(exported, key)).toMatchObject({
    tape_id: 'administration',
    seq: all.length,
  })
  expect(await verifyExport(exported.split('\n'), key)).toMatchObject({ ok: true })
  await expect(agent('getAdministrationTape', {})).rejects.toMatchObject({ code: 'forbidden' })
  await expect(agent('exportAdministrationTape', {})).rejects.toMatchObject({ code: 'forbidden' })
})

test("an agent cannot export another project's tape", async () => {
  const stranger = (await workspace({ withRepository: false })).agent
  await expect(stranger('exportTape', { id })).rejects.toMatchObject({ code: 'not_found' })
  await expect(stranger('checkChain', { id })).rejects.toMatchObject({ code: 'not_found' })
})
