import { expect, test } from 'vitest'
import { verifyExport } from '@/lib/domain/tape/proof/export'
import { database } from '@/lib/infra/database/client'
import { createCheckpoint } from '@/lib/services/tape/checkpoint'
import { verifyDatabase } from '@/lib/services/tape/verify'
import { workspace } from '../support/workspace'
import { rechain, textOf } from './support'

const { agent, started, tape } = await workspace({ withRepository: false })
const { tapeEvent, run, violation } = database()

const write = (id: string, path: string) =>
  agent('checkToolCall', { id, tool: 'Write', kind: 'write', paths: [path] })
const change = (tapeId: string, seq: number, data: object) =>
  tapeEvent.updateMany({ where: { tapeId, seq }, data })
const removeFrom = (tapeId: string, seq: number) =>
  tapeEvent.deleteMany({ where: { tapeId, seq: { gte: seq } } })

/** A run of five events, of which the last three are refusals, and a checkpoint that covers it. */
async function signedRun() {
  const id = await started('design')
  for (const path of ['a.ts', 'b.ts', 'c.ts']) await write(id, path)
  return { id, checkpoint: await createCheckpoint() }
}

async function problemOf(id: string, checkpoint: Parameters<typeof verifyDatabase>[0]) {
  return (await verifyDatabase(checkpoint)).problems.find((problem) => problem.tape_id === id)
}

async function swap(id: string) {
  await change(id, 3, { seq: 99 })
  await change(id, 4, { seq: 3 })
  await change(id, 99, { seq: 4 })
}

async function repeatKey(id: string) {
  const { details } = await tapeEvent.findFirstOrThrow({ where: { tapeId: id, seq: 3 } })
  await change(id, 3, { details: details.replace('{', '{"mode_id":"chat",') })
}

async function shorten(id: string) {
  const events = await tape(id)
  await removeFrom(id, 4)
  await run.update({ where: { id }, data: { seq: 3, headHash: events[2].hash } })
}

async function rewrite(id: string) {
  const events = rechain(JSON.parse(JSON.stringify(await tape(id)).replaceAll('a.ts', 'z.ts')))
  for (const { seq, details, prev_hash, hash } of events) {
    await change(id, seq, { details: JSON.stringify(details), prevHash: prev_hash, hash })
  }
  await run.update({ where: { id }, data: { headHash: events[4].hash } })
}

async function removeAll(id: string) {
  await removeFrom(id, 1)
  await run.delete({ where: { id } })
}

type Case = [name: string, tamper: (id: string) => Promise<unknown>, seq: number, message: RegExp]

test('tapes that only grew extend the checkpoint, also while they are being written', async () => {
  const { id, checkpoint } = await signedRun()
  await started()
  const writes = Array.from({ length: 20 }, (_, index) => write(id, `${index}.ts`))
  const [during] = await Promise.all([verifyDatabase(checkpoint), ...writes])
  expect(during.problems).toEqual([])
  const events = await tapeEvent.count()
  expect(await verifyDatabase(checkpoint)).toEqual({ tapes: 3, events, problems: [] })
})

test.each<Case>([
  ['an edit', (id) => change(id, 3, { eventType: 'tool_read' }), 3, /event_000003 was edited/],
  ['details that are no longer JSON', (id) => change(id, 4, { details: '{' }), 4, /not valid JSON/],
  ['a key stored twice', repeatKey, 3, /same key twice/],
  ['a removed event', (id) => tapeEvent.deleteMany({ where: { tapeId: id, seq: 2 } }), 2, /is missing/],
  ['a swap', swap, 3, /event_000003/],
  ['a cut-off end', (id) => removeFrom(id, 4), 4, /event_000004 to event_000005 are missing/],
])(
  'the database, the run page and an export all name the place of %s',
  async (_name, tamper, seq, message) => {
    const { id } = await signedRun()
    await tamper(id)
    const problem = { seq, message: expect.stringMatching(message) }
    expect(await problemOf(id, null)).toMatchObject(problem)
    expect(await agent('checkChain', { id })).toMatchObject({ problem, next: null })
    const exported = await textOf(await agent('exportTape', { id }))
    expect(await verifyExport(exported.split('\n'), null)).toMatchObject({ problem })
  },
)

test.each<Case>([
  ['a head moved back', (id) => run.update({ where: { id }, data: { seq: 4 } }), 5, /was added/],
  ['a removed run', (id) => run.delete({ where: { id } }), 1, /their run was removed/],
  [
    'a violation taken off the list',
    (id) => violation.deleteMany({ where: { runId: id, seq: 4 } }),
    4,
    /list/,
  ],
])('the database alone gives away %s', async (_name, tamper, seq, message) => {
  const { id } = await signedRun()
  await tamper(id)
  expect(await problemOf(id, null)).toMatchObject({ seq, message: expect.stringMatching(message) })
})

test.each<Case>([
  ['a tape shortened together with its head', shorten, 4, /cut off before the end that the checkpoint/],
  ['a chain rewritten with fresh hashes', rewrite, 5, /rewritten at or before/],
  ['a whole tape removed', removeAll, 1, /whole tape was removed/],
  [
    'a rewritten chain that has grown since',
    (id) => rewrite(id).then(() => write(id, 'd.ts')),
    5,
    /rewritten/,
  ],
])('only a checkpoint gives away %s', async (_name, tamper, seq, message) => {
  const { id, checkpoint } = await signedRun()
  await tamper(id)
  expect(await problemOf(id, null)).toBeUndefined()
  expect(await problemOf(id, checkpoint)).toMatchObject({ seq, message: expect.stringMatching(message) })
})

test('the administration tape is checked like any other', async () => {
  await change('administration', 2, { actor: '{"type":"system","id":"x","name":"x"}' })
  expect(await problemOf('administration', null)).toMatchObject({ seq: 2 })
})
