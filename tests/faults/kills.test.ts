import { copyFileSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import Sqlite from 'libsql'
import pg from 'pg'
import { expect, it, onTestFinished, vi } from 'vitest'
import { createPostgresDatabase, POSTGRES_URL } from '../support/postgres'
import { scratchFolder } from '../support/scratch'
import { commitsOnBranches, expectBranchToFollowTape } from './support/branches'
import { byForm, IS_FULL, randomSource, report } from './support/form'
import { send } from './support/http'
import { type Acknowledged, type Deliver, marksIn, playAgent } from './support/load'
import { type Served, servedRepository } from './support/project'

const AGENTS = 6

it(`loses nothing and does nothing twice through ${byForm(4, 100)} kills, on SQLite`, async () => {
  await killUnderLoad(await servedRepository(), byForm(4, 100))
})

it.runIf(IS_FULL)(
  'loses nothing and does nothing twice through 20 kills, on PostgreSQL',
  async ({ skip }) => {
    skip(!POSTGRES_URL, 'ACTGATE_TEST_POSTGRES_URL is not set')
    const { url, drop } = await createPostgresDatabase()
    onTestFinished(async () => void (await drop()))
    await killUnderLoad(await servedRepository({ databaseUrl: url }), 20)
  },
)

async function killUnderLoad(served: Served, kills: number): Promise<void> {
  const { server } = served
  const acknowledged: Acknowledged[] = []
  const cutOff = new Set<string>()
  let landedUnheard = 0
  let branchesBehind = 0
  let restarted = Promise.resolve()
  let isLoaded = true

  const deliver: Deliver = async (write) => {
    for (let attempt = 1; attempt <= kills + 1; attempt += 1) {
      await restarted
      const answer = await send(server.url, write.ask).catch(() => void cutOff.add(write.mark))
      if (!answer) continue
      const { status, body } = answer
      const isRefusedPatch = write.eventType === 'scope_diff_denied'
      expect(status, JSON.stringify([write, body])).toBeOneOf(isRefusedPatch ? [403] : [200, 201])
      cutOff.delete(write.mark)
      acknowledged.push({ ...write, status, body, runId: write.ask.path.split('/')[2] ?? body.id })
      return body
    }
    throw new Error(`${write.mark} got no answer from a server that was up`)
  }
  const load = Promise.all(
    Array.from({ length: AGENTS }, (_, number) =>
      playAgent(served, { number, random: randomSource(`agent ${number}`), deliver, goesOn: () => isLoaded }),
    ),
  )

  async function killAndInspect(): Promise<void> {
    await server.kill()
    // Read before the restart, which could put things right.
    const onBranches = [...commitsOnBranches(served).values()].flat()
    const stored = await storedEvents(served)
    const commits = new Set(stored.flatMap((details) => JSON.parse(details).commit ?? []))
    expect(
      onBranches.filter((commit) => !commits.has(commit)),
      'on a branch with no event',
    ).toEqual([])
    const marks = new Set(marksIn(stored))
    expect(
      acknowledged.filter(({ mark }) => !marks.has(mark)),
      'acknowledged and lost',
    ).toEqual([])
    landedUnheard += [...cutOff].filter((mark) => marks.has(mark)).length
    await server.start()
    // The agents are still held back, since a retried patch would move its branch too.
    const recorded = [...commits].sort()
    await vi.waitFor(() => expect([...commitsOnBranches(served).values()].flat().sort()).toEqual(recorded), {
      timeout: 60_000,
      interval: 100,
    })
    branchesBehind += recorded.length > onBranches.length ? 1 : 0
  }

  const random = randomSource('kills')
  try {
    for (let kill = 0; kill < kills; kill += 1) {
      // Counting answers, not seconds, gives a slow machine the same load as a fast one.
      const due = acknowledged.length + 1 + random(50)
      while (acknowledged.length < due) await Promise.race([sleep(2), load])
      await sleep(random(30))
      restarted = killAndInspect()
      await restarted
      if (IS_FULL && kill % 20 === 19) report(`${kill + 1} of ${kills} kills so far`)
    }
  } finally {
    isLoaded = false
  }
  await load

  for (const { ask, status, body } of acknowledged) {
    const again = await send(server.url, ask)
    expect({ status: again.status, body: again.body }, `the retry of ${ask.key}`).toEqual({ status, body })
  }
  const commits = await expectEachOnce(served, acknowledged)
  const { tapes, events } = await served.verify()
  served.repository.git('fsck', '--full', '--strict')
  expect(readdirSync(served.temporaryFolder), 'left in the temporary folder').toEqual([])
  report(
    `${kills} kills: ${acknowledged.length} writes acknowledged and retried, ${landedUnheard} times one was stored but its answer cut off, ${branchesBehind} times a branch was behind; ${commits} commits, ${tapes} tapes, ${events} events`,
  )
  // Without these two, the kills would have missed the moments that matter most.
  if (IS_FULL) expect(Math.min(landedUnheard, branchesBehind)).toBeGreaterThan(0)
  await server.stop()
}

/** Returns the number of commits. */
async function expectEachOnce(served: Served, acknowledged: Acknowledged[]): Promise<number> {
  const runIds = new Set(acknowledged.map((write) => write.runId))
  let commits = 0
  for (const runId of runIds) {
    const tape = await served.tapeOf(runId)
    const writes = acknowledged.filter((write) => write.runId === runId)
    for (const { mark, eventType } of writes) {
      const events = tape.filter((event) => event.event_type === eventType && marksIn(event).includes(mark))
      expect(events, `${eventType} for ${mark}`).toHaveLength(1)
    }
    const recorded = await expectBranchToFollowTape(served, runId)
    expect(recorded).toEqual(writes.flatMap((write) => write.body.commit ?? []))
    commits += recorded.length
  }
  const starts = (await storedEvents(served)).filter((details) => details.includes('"started_at"'))
  expect(starts).toHaveLength(runIds.size)
  expect(commits).toBeGreaterThan(0)
  return commits
}

/** The details of every event, read without the server. */
async function storedEvents({ server }: Served): Promise<string[]> {
  const sql = 'SELECT "details" FROM "TapeEvent"'
  if (server.env.DATABASE_URL) {
    const client = new pg.Client(server.env.DATABASE_URL)
    await client.connect()
    const { rows } = await client.query(sql).finally(() => client.end())
    return rows.map((row) => row.details)
  }
  // A copy, so that recovering the write-ahead log is left to the server.
  const copy = scratchFolder()
  for (const name of ['actgate.db', 'actgate.db-wal']) copyFileSync(join(server.data, name), join(copy, name))
  const sqlite = new Sqlite(join(copy, 'actgate.db'))
  const rows = sqlite.prepare(sql).all() as { details: string }[]
  sqlite.close()
  rmSync(copy, { recursive: true })
  return rows.map((row) => row.details)
}
