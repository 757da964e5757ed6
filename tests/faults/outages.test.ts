import { randomBytes } from 'node:crypto'
import { cpSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'libsql'
import pg from 'pg'
import { expect, it, onTestFinished } from 'vitest'
import { createRepository, ScratchRepository } from '../support/git'
import { addFilePatch, planText } from '../support/plans'
import { createPostgresDatabase, POSTGRES_URL } from '../support/postgres'
import { scratchFolder } from '../support/scratch'
import { commitsOnBranches, commitsOnTape, expectBranchToFollowTape } from './support/branches'
import { NO_MOUNTS, smallDisk } from './support/disk'
import { byForm, IS_FULL, report } from './support/form'
import type { Answer, Ask } from './support/http'
import { A_READ, type Served, servedRepository } from './support/project'

type Request = Omit<Ask, 'token'>

const PAGE = 4096
const FULL = /disk is full|no space left|out of diskspace/i

function patchOf(runId: string, name: string): Request {
  // Random, so that git cannot compress it to nothing.
  const patch = addFilePatch(`src/${name}`, randomBytes(2 * PAGE).toString('hex'))
  return { path: `/runs/${runId}/diffs`, body: { patch }, key: `patch ${name}` }
}

/** One write of each kind: permitting a read is one too. They can be applied in this order, and each leaves the run in Act. */
function writesOn(runId: string, name: string): Request[] {
  const post = (path: string, body: object): Request => ({ path, body, key: `${path} ${name}` })
  return [
    { path: `/runs/${runId}/tool-calls`, body: A_READ },
    { path: `/runs/${runId}/tool-calls`, body: { tool: 'Read', kind: 'read', paths: ['README.md'] } },
    post(`/runs/${runId}/tool-calls`, { tool: 'Write', kind: 'write', paths: [`src/${name}`] }),
    patchOf(runId, name),
    post(`/runs/${runId}/tasks`, { name }),
    post(`/runs/${runId}/responses`, { text: name }),
    post('/runs', { title: name }),
  ]
}

function expectRefusal({ status, body }: Answer, code: string, cause: RegExp): void {
  expect(body.error, `answered ${status}`).toMatchObject({ code, message: expect.stringMatching(cause) })
}

async function expectSuccess({ ask }: Served, requests: Request[]): Promise<void> {
  for (const request of requests) expect((await ask(request)).body.error, request.path).toBeUndefined()
}

/** The process that met the fault is the one that answers, and all that it stored is whole. */
async function expectWhole(served: Served, runId: string, commits: number): Promise<void> {
  expect(await expectBranchToFollowTape(served, runId)).toHaveLength(commits)
  served.repository.git('fsck', '--full', '--strict')
  await served.verify()
  expect(readdirSync(served.temporaryFolder)).toEqual([])
  expect(served.server.output.match(/is serving at/g)).toHaveLength(1)
  expect(await served.server.stop()).toBe(0)
}

it('refuses writes with the cause while a disk is full, and takes them once it has room', async ({
  skip,
}) => {
  skip(NO_MOUNTS !== null, NO_MOUNTS ?? undefined)
  const disks = { database: smallDisk(), repository: smallDisk(), 'temporary folder': smallDisk() }
  const repository = new ScratchRepository(join(disks.repository.path, 'repository'))
  cpSync(createRepository().path, repository.path, { recursive: true })
  const TMPDIR = join(disks['temporary folder'].path, 'tmp')
  mkdirSync(TMPDIR)
  const served = await servedRepository(
    { data: join(disks.database.path, 'data'), env: { TMPDIR } },
    repository,
  )
  const runId = await served.runInAct()
  let commits = 0

  for (const [place, disk] of Object.entries(disks)) {
    let refused = 0
    // Each amount of room makes the disk run out at another step of the work.
    const step = place === 'database' ? 5 * PAGE : PAGE
    for (const room of byForm([0, 3, 6], [...Array(25).keys()])) {
      const name = `${place}-${room}`.replace(' ', '-')
      const writes = place === 'database' ? writesOn(runId, name) : [patchOf(runId, name)]
      if (place === 'database') emptyWriteAheadLog(served)
      disk.fill(room * step)
      for (const write of writes) {
        const { seq } = await served.agent.get(`/runs/${runId}`)
        const answer = await served.ask(write)
        if (answer.status < 400 && room > 0) continue
        refused += 1
        expectRefusal(answer, 'unavailable', FULL)
        expect((await served.agent.get(`/runs/${runId}`)).seq, 'the tape after a refusal').toBe(seq)
      }
      const onBranch = commitsOnBranches(served).get(runId) ?? []
      expect(await commitsOnTape(served, runId)).toEqual(expect.arrayContaining(onBranch))
      disk.free()
      await expectSuccess(served, writes)
      commits += 1
    }
    report(`The ${place}'s disk full: ${refused} writes refused with the cause, and taken afterwards`)
  }
  await expectWhole(served, runId, commits)
})

/** SQLite reuses the room in its log, and would not notice the full disk for a while. */
function emptyWriteAheadLog({ server }: Served): void {
  const sqlite = new Sqlite(join(server.data, 'actgate.db'))
  sqlite.exec('PRAGMA busy_timeout = 30000; PRAGMA wal_checkpoint(TRUNCATE)')
  sqlite.close()
}

it('refuses writes with the cause while the database is locked or the repository gone', async () => {
  const served = await servedRepository()
  const { ask, agent, server, repository } = served
  const runId = await served.runInAct()

  const other = new Sqlite(join(server.data, 'actgate.db'))
  other.exec('PRAGMA busy_timeout = 30000; BEGIN EXCLUSIVE')
  const locked = writesOn(runId, 'locked')
  const before = await agent.get(`/runs/${runId}`)
  for (const answer of await Promise.all(locked.map(ask))) expectRefusal(answer, 'unavailable', /is locked/)
  expect(await agent.get(`/runs/${runId}`)).toEqual(before)
  expect(commitsOnBranches(served).size).toBe(0)
  // A lock that is soon given up goes unnoticed.
  const waiting = ask({ path: `/runs/${runId}/tool-calls`, body: A_READ })
  await agent.get(`/runs/${runId}`)
  other.exec('ROLLBACK')
  other.close()
  expect((await waiting).body.decision).toBe('allow')
  await expectSuccess(served, locked)

  const elsewhere = join(scratchFolder(), 'moved')
  const parts = ['', '.git', '.git/objects', '.git/refs']
  for (const [index, part] of parts.entries()) {
    const patch = patchOf(runId, `gone-${index}`)
    renameSync(join(repository.path, part), elsewhere)
    expectRefusal(await ask(patch), 'no_repository', new RegExp(repository.path))
    // All else needs no repository.
    await agent.post(`/runs/${await served.newRun()}/plans`, { markdown: planText() })
    expect(await agent.post(`/runs/${runId}/tool-calls`, A_READ)).toMatchObject({ decision: 'allow' })
    renameSync(elsewhere, join(repository.path, part))
    await expectSuccess(served, [patch])
  }

  // Another repository in its place lacks the run's commits.
  renameSync(repository.path, elsewhere)
  cpSync(createRepository({ 'other.md': 'Other\n' }).path, repository.path, { recursive: true })
  const patch = patchOf(runId, 'replaced')
  expectRefusal(await ask(patch), 'no_repository', /commit \w+ cannot be read/)
  expect(commitsOnBranches(served).size).toBe(0)
  rmSync(repository.path, { recursive: true })
  renameSync(elsewhere, repository.path)
  await expectSuccess(served, [patch])
  await expectWhole(served, runId, parts.length + 2)
})

it.runIf(IS_FULL)('refuses writes with the cause while PostgreSQL is locked', async ({ skip }) => {
  skip(!POSTGRES_URL, 'ACTGATE_TEST_POSTGRES_URL is not set')
  const { url, drop } = await createPostgresDatabase()
  onTestFinished(async () => void (await drop()))
  const served = await servedRepository({ databaseUrl: url })
  const runId = await served.runInAct()

  // The first stops a write at its start, and the second halfway.
  for (const table of ['Run', 'TapeEvent']) {
    const other = new pg.Client(url)
    await other.connect()
    await other.query(`BEGIN; LOCK TABLE "${table}" IN EXCLUSIVE MODE`)
    const locked = writesOn(runId, table)
    const before = await served.agent.get(`/runs/${runId}`)
    const answers = Promise.all(locked.map(served.ask))
    expect(await served.agent.get(`/runs/${runId}`)).toEqual(before)
    for (const answer of await answers) expectRefusal(answer, 'unavailable', /is locked/)
    await other.end()
    expect(await served.agent.get(`/runs/${runId}`)).toEqual(before)
    await expectSuccess(served, locked)
  }
  await expectWhole(served, runId, 2)
})
