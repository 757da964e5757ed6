import { spawnSync } from 'node:child_process'
import { watchFile } from 'node:fs'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { CLIENTS, type ClientName } from '@/clients'
import { createMcpServer, type ToolContext } from '@/lib/agent/mcp/server'
import type { Perform } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import type { Language } from '@/lib/domain/language'
import { performWith } from '@/sdk/perform'
import { apiClient } from '../connection/api'
import { lastCheckIn, lastCheckInOfRun } from '../connection/check-ins'
import { readLine, realPath } from '../connection/checkout'
import { findConnectedCheckout, findGatedCheckout, whyNotConnected } from '../connection/find'
import { findConnection } from '../connection/join'
import { projectFolderFromEnvironment } from '../connection/project-folder'
import { listStoredConnections, readConnection, readStoredConnection } from '../connection/store'
import { lastVisitFrom, visitFile } from '../connection/visits'
import { isWithin } from '../sandbox/job'
import { sandboxTool } from '../sandbox/mcp-tool'
import { knownSandbox, type Sandbox } from '../sandbox/support'
import { trySandbox } from '../sandbox/trial'

const LANGUAGE_WAIT_MS = 2000
const CHECK_IN_LASTS_MS = 12 * 60 * 60 * 1000
const VISIT_POLL_MS = 200

const NO_PLAN_NEEDED =
  'This conversation is in no repository that Actgate gates, so it needs no plan. If you try to change one that is ' +
  'gated, the refusal will tell you so.'

/** Serves the tools over standard input and output. Starting needs neither a server nor a connection. */
export async function mcp({ ifConnected }: { ifConnected?: ClientName | undefined }): Promise<void> {
  const folder = realPath(projectFolderFromEnvironment() || process.cwd())
  const isAtHome = (): boolean => !ifConnected || findGatedCheckout(folder, ifConnected) !== null
  let startedRunId: string | undefined

  const context: ToolContext = {
    language: isAtHome() ? await languageOf(folder) : 'en',
    rootOf: (runId) => lastCheckInOfRun(runId)?.root ?? findConnectedCheckout(folder)?.root,
    perform: performIn(folder),
    // The hook adds the run's id to each call. These serve a client whose calls it cannot rewrite.
    runId() {
      const named = startedRunId ?? process.env.ACTGATE_RUN?.trim()
      if (named || isAtHome()) return named || checkedInRun(folder)
      const visited = checkedInRun(lastVisitFrom(folder) ?? folder)
      if (!visited) throw new ActgateError('invalid_request', NO_PLAN_NEEDED)
      return visited
    },
    onRunStarted: (id) => {
      startedRunId = id
    },
  }
  const sandbox = ifConnected && CLIENTS[ifConnected].rewrites ? null : await findSandbox(folder)
  const server = createMcpServer(context, {
    localTools: sandbox ? [sandboxTool(sandbox, folder, context)] : [],
    patienceOf,
    isNeeded: () =>
      isAtHome() || lastVisitFrom(folder) !== null || holdsConnectedRepository(folder) || hasAddedFolders(),
    isIncidental: !isAtHome(),
  })
  await server.connect(new StdioServerTransport())
  if (isAtHome()) return
  watchFile(visitFile(folder), { interval: VISIT_POLL_MS, persistent: false }, (now, before) => {
    const isFirstVisit = now.mtimeMs > 0 && now.mtimeMs - before.mtimeMs > CHECK_IN_LASTS_MS
    if (isFirstVisit) server.sendToolListChanged().catch(() => {})
  })
}

function holdsConnectedRepository(folder: string): boolean {
  return listStoredConnections().some(({ repository }) => isWithin(repository, folder))
}

/** Codex asks for the tools only once, so a client that was given further folders gets them from the start. */
function hasAddedFolders(): boolean {
  const words =
    process.platform === 'linux'
      ? readLine(`/proc/${process.ppid}/cmdline`)
      : spawnSync('ps', ['-o', 'args=', '-p', String(process.ppid)], { encoding: 'utf8' }).stdout
  return /[\0 ]--add-dir[\0 =]/.test(words ?? '')
}

function patienceOf(clientName: string, hearsOfProgress: boolean): number | undefined {
  const known = Object.values(CLIENTS).find(
    ({ longCalls }) => longCalls && clientName.startsWith(longCalls.mcpName),
  )?.longCalls
  return known && (hearsOfProgress || !known.needsProgress) ? known.seconds : undefined
}

async function findSandbox(folder: string): Promise<Sandbox | null> {
  const root = findConnectedCheckout(folder)?.root ?? folder
  const known = knownSandbox(root)
  return known === 'untried' ? (await trySandbox(root)).sandbox : known
}

/** The connection is read for each call, so that connecting again needs no restart of the client. */
function performIn(folder: string): Perform {
  return async (name, request) => {
    const { id } = request as { id?: string }
    // A run in another repository than this folder's has a connection of its own.
    const runRoot = (id && lastCheckInOfRun(id)?.root) || lastVisitFrom(folder)
    const repository = runRoot ? findGatedCheckout(runRoot)?.repository : undefined
    const isVisit = repository !== undefined && repository !== findGatedCheckout(folder)?.repository
    const connection = isVisit ? readStoredConnection(repository) : await findConnection(folder)
    if (!connection) {
      throw new ActgateError('unauthorized', whyNotConnected(findConnectedCheckout(folder)?.root ?? folder))
    }
    const mode = name === 'createRun' ? { mode_id: process.env.ACTGATE_MODE?.trim() || undefined } : {}
    return performWith(apiClient(connection))(name, { ...mode, ...request })
  }
}

function checkedInRun(folder: string): string | null {
  const checkIn = lastCheckIn(findConnectedCheckout(folder)?.root ?? folder)
  return checkIn && Date.now() - checkIn.at < CHECK_IN_LASTS_MS ? checkIn.run_id : null
}

async function languageOf(folder: string): Promise<Language> {
  const connection = readConnection(findConnectedCheckout(folder)?.repository ?? null)
  if (!connection || connection.language) return connection?.language === 'zh' ? 'zh' : 'en'
  try {
    const signal = AbortSignal.timeout(LANGUAGE_WAIT_MS)
    const { project } = await apiClient(connection, 0).getCaller({}, { signal })
    return project?.language ?? 'en'
  } catch {
    return 'en'
  }
}
