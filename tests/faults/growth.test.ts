import { readdirSync } from 'node:fs'
import { beforeAll, expect, it } from 'vitest'
import { addFilePatch } from '../support/plans'
import { IS_FULL, report } from './support/form'
import { type Cost, MEMORY_CAP, measure, NO_METER } from './support/meter'
import { type Served, servedRepository } from './support/project'
import { SHAPES, type Shape } from './support/shapes'

/** Four times the input costs four times as much if work is linear, and sixteen times if it is quadratic. */
const MOST_GROWTH = 8
/** What a compiler and the garbage collector may add to one request and not to the next. */
const NOISE = { workMs: 250, riseMb: 60 }
/** Over twice the worst that was measured. */
const LONGEST_STALL_MS = 5000
const MOST_MEMORY_MB = 1536

let served: Served
let otherRunId: string

beforeAll(async () => {
  served = await servedRepository({ env: MEMORY_CAP })
  otherRunId = await served.newRun()
})

async function expectAnswer(shape: Shape, request: Awaited<ReturnType<Shape['prepare']>>): Promise<void> {
  const { body } = await served.ask(request)
  if (shape.refusal)
    expect(body.error).toMatchObject({ code: 'too_large', message: expect.stringMatching(shape.refusal) })
  else expect(body.error).toBeUndefined()
}

async function costOf(shape: Shape, bytes: number): Promise<Cost> {
  const request = await shape.prepare(served, bytes)
  return measure(served, otherRunId, () => expectAnswer(shape, request))
}

it.each(SHAPES.filter((shape) => shape.short && !IS_FULL))(
  'takes $name under the memory cap',
  async (shape) => {
    await expectAnswer(shape, await shape.prepare(served, shape.bytes))
  },
)

it.for(IS_FULL ? SHAPES : [])('$name costs in step with its size', async (shape, { skip }) => {
  skip(NO_METER !== null, NO_METER ?? undefined)
  // Memory that an earlier shape left behind would hide this one's.
  await served.server.restart()
  const quarter = await costOf(shape, shape.bytes / 4)
  const whole = await costOf(shape, shape.bytes)
  report(
    `${shape.name}: work ${quarter.workMs} → ${whole.workMs} ms, memory +${quarter.riseMb} → +${whole.riseMb} MB (peak ${whole.peakMb}), stall ${quarter.stallMs} → ${whole.stallMs} ms`,
  )
  expect.soft(whole.workMs, 'work').toBeLessThan(MOST_GROWTH * quarter.workMs + NOISE.workMs)
  expect.soft(whole.riseMb, 'memory').toBeLessThan(MOST_GROWTH * quarter.riseMb + NOISE.riseMb)
  expect.soft(whole.peakMb, 'peak memory').toBeLessThan(MOST_MEMORY_MB)
  expect.soft(whole.stallMs, 'stall').toBeLessThan(LONGEST_STALL_MS)
})

it.runIf(IS_FULL)('holds few of many large bodies that arrive at once', async ({ skip }) => {
  skip(NO_METER !== null, NO_METER ?? undefined)
  await served.server.restart()
  const body = Buffer.from(JSON.stringify({ patch: addFilePatch('src/a', 'a'.repeat(15 * 2 ** 20)) }))
  const paths = await Promise.all(
    Array.from({ length: 30 }, async () => `/runs/${await served.runInAct()}/diffs`),
  )
  async function deliver(path: string, index: number): Promise<void> {
    const { status } = await served.ask({ path, body, key: path, chunked: index % 2 === 0 })
    if (status === 503) return deliver(path, index)
    expect(status).toBe(201)
  }
  const { peakMb } = await measure(
    served,
    otherRunId,
    async () => void (await Promise.all(paths.map(deliver))),
  )
  report(`30 patches of 15 MiB at once: peak ${peakMb} MB`)
  expect(peakMb).toBeLessThan(MOST_MEMORY_MB)
})

it.runIf(IS_FULL)('refuses a job that outgrows its memory, and goes on serving', async () => {
  const cramped = await servedRepository({ env: { NODE_OPTIONS: '--max-old-space-size=160' } })
  const path = `/runs/${await cramped.runInAct()}/diffs`
  const patch = `--- /dev/null\n+++ b/src/a\n@@ -0,0 +1 @@\n${'+abc\n'.repeat(3_000_000)}`
  const { body } = await cramped.ask({ path, body: { patch } })
  expect(body.error).toMatchObject({ code: 'too_large', message: expect.stringContaining('memory') })
  expect(
    (await cramped.ask({ path, body: { patch: addFilePatch('src/a', 'a'.repeat(100_000)) } })).status,
  ).toBe(201)
  expect(readdirSync(cramped.temporaryFolder)).toEqual([])
  await cramped.server.stop()
})
