import { startProgress } from '@/cli/progress'
import { isViolation } from '@/lib/domain/tape/violations'
import { closeDatabase, database, transaction } from '@/lib/infra/database/client'
import { addUser } from '@/lib/services/members/add'
import { createProject } from '@/lib/services/projects/create'
import { prepareDatabase } from '@/lib/services/startup'
import { verifyDatabase } from '@/lib/services/tape/verify'
import { createToken } from '@/lib/services/tokens/create'
import { OPERATOR } from '@/lib/services/write-administration'
import { emailOf, PASSWORD } from '@/tests/support/accounts'
import { cyclic, times } from '../timing'
import { loadOriginal, movedBack, type Original, storeCopies } from './copy'
import { performer, playEndedRun, playWaitingRun } from './play'

export const EVENTS_A_RUN = 50
/** Each run leaves this many of its events to the one long run. */
const EVENTS_SPARED = 2
const PROJECTS = 5
const AGENTS = 20
const PERIOD_MS = 90 * 24 * 60 * 60 * 1000
const RUNS_A_COMMIT = 100

export interface Seeded {
  token: string
  /** An ended run of the usual length. */
  usualRunId: string
  /** It waits for review. */
  longRunId: string
  /** When the newest run took place. */
  endedAt: string
}

/** Fills an empty data folder. Each agent plays one run through the services, and the rest are copies of those. */
export async function fill(dataFolder: string, runs: number): Promise<Seeded> {
  Object.assign(process.env, { ACTGATE_DATA: dataFolder, DATABASE_URL: '' })
  await prepareDatabase()
  // For this connection only. The server that is measured opens the file with its own settings.
  await database().$queryRaw`PRAGMA synchronous = OFF`
  await database().$queryRaw`PRAGMA cache_size = -500000`

  const user = emailOf('admin')
  await addUser(OPERATOR, { email: user, role: 'admin', password: PASSWORD })
  const { token } = await createToken(OPERATOR, { user })
  const originals = await playOriginals(user, token)
  await storeUsualRuns(originals, runs - AGENTS - 1)
  const eventsSoFar = await database().run.aggregate({ _sum: { seq: true } })
  const long = lengthened(cyclic(originals, 0), runs * EVENTS_A_RUN - (eventsSoFar._sum.seq ?? 0))
  await transaction((tx) => storeCopies(tx, [long]))

  const { problems } = await verifyDatabase(null)
  if (problems.length > 0) throw new Error(`A seeded tape is invalid: ${JSON.stringify(problems[0])}`)
  await database().$queryRaw`PRAGMA wal_checkpoint(TRUNCATE)`
  await closeDatabase()
  return {
    token,
    usualRunId: cyclic(originals, 1).run.id,
    longRunId: long.run.id,
    endedAt: new Date().toISOString(),
  }
}

/** The first still waits for review, so one run in twenty is in the inbox. */
async function playOriginals(user: string, personalToken: string): Promise<Original[]> {
  const reviewer = await performer(personalToken)
  const events = EVENTS_A_RUN - EVENTS_SPARED
  const originals: Original[] = []
  for (let index = 0; index < AGENTS; index += 1) {
    const project = `project-${index % PROJECTS}`
    if (index < PROJECTS) await createProject(OPERATOR, { name: project })
    const { token } = await createToken(OPERATOR, { user, project, name: `agent-${index}` })
    const agent = await performer(token)
    const id = await (index === 0 ? playWaitingRun(agent, events) : playEndedRun(agent, reviewer, events))
    originals.push(await loadOriginal(id))
  }
  return originals
}

async function storeUsualRuns(originals: Original[], count: number): Promise<void> {
  const progress = startProgress()
  for (let done = 0; done < count; done += RUNS_A_COMMIT) {
    const copies = times(Math.min(RUNS_A_COMMIT, count - done), (offset) =>
      movedBack(cyclic(originals, done + offset), PERIOD_MS * (1 - (done + offset) / count)),
    )
    await transaction((tx) => storeCopies(tx, copies))
    progress.show(`${done} of ${count} runs`)
  }
  progress.clear()
}

/** A copy that goes on making the same tool calls, one a second, until its tape has this length. */
function lengthened(original: Original, length: number): Original {
  const copy = movedBack(original, length * 1000)
  const calls = copy.events.filter((event) => event.event_type === 'tool_read' || isViolation(event))
  const start = new Date(copy.run.updatedAt).getTime()
  const more = times(length - copy.events.length, (index) => ({
    ...cyclic(calls, index),
    timestamp: new Date(start + index * 1000).toISOString(),
  }))
  return { ...copy, events: [...copy.events, ...more] }
}
