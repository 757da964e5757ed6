import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { CLIENTS, type ClientName } from '@/clients'
import { createIdleMcpServer, createMcpServer, type ToolContext } from '@/lib/agent/mcp/server'
import type { Perform } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import type { Language } from '@/lib/domain/language'
import { createClient } from '@/sdk/client'
import { performWith } from '@/sdk/perform'
import { lastCheckIn } from '../connection/check-ins'
import { realPath } from '../connection/checkout'
import { projectFolderFromEnvironment } from '../connection/project-folder'
import {
  findConnectedCheckout,
  findConnection,
  isFolderGatedByUserSettings,
  whyNotConnected,
} from '../connection/store'
import { sandboxTool } from '../sandbox/mcp-tool'
import { knownSandbox, type Sandbox } from '../sandbox/support'
import { trySandbox } from '../sandbox/trial'

const LANGUAGE_WAIT_MS = 2000
const CHECK_IN_LASTS_MS = 12 * 60 * 60 * 1000

/** Serves the tools over standard input and output. Starting needs neither a server nor a connection. */
export async function mcp({ ifConnected }: { ifConnected?: ClientName }): Promise<void> {
  const folder = projectFolderFromEnvironment() || process.cwd()
  if (ifConnected && !isFolderGatedByUserSettings(folder, ifConnected)) {
    return createIdleMcpServer().connect(new StdioServerTransport())
  }
  const language = await languageOf(folder)
  let startedRunId: string | undefined

  const context: ToolContext = {
    language,
    root: findConnectedCheckout(folder)?.root,
    perform: performIn(folder),
    // The hook adds the run's id to each call. These serve a client whose calls it cannot rewrite.
    runId: () => startedRunId ?? (process.env.ACTGATE_RUN?.trim() || checkedInRun(folder)),
    onRunStarted: (id) => {
      startedRunId = id
    },
  }
  const sandbox = ifConnected && CLIENTS[ifConnected].rewrites ? null : await findSandbox(folder)
  const localTools = sandbox ? [sandboxTool(sandbox, folder, context)] : []
  await createMcpServer(context, { localTools, patienceOf }).connect(new StdioServerTransport())
}

function patienceOf(clientName: string, hearsOfProgress: boolean): number | undefined {
  const known = Object.values(CLIENTS).find(
    ({ longCalls }) => longCalls && clientName.startsWith(longCalls.mcpName),
  )?.longCalls
  return known && (hearsOfProgress || !known.needsProgress) ? known.seconds : undefined
}

async function findSandbox(folder: string): Promise<Sandbox | null> {
  const root = findConnectedCheckout(folder)?.root ?? realPath(folder)
  const known = knownSandbox(root)
  return known === 'untried' ? (await trySandbox(root)).sandbox : known
}

/** The connection is read for each call, so that connecting again needs no restart of the client. */
function performIn(folder: string): Perform {
  return async (name, request) => {
    const connection = findConnection(folder)
    if (!connection) {
      throw new ActgateError('unauthorized', whyNotConnected())
    }
    const mode = name === 'createRun' ? { mode_id: process.env.ACTGATE_MODE?.trim() || undefined } : {}
    return performWith(createClient(connection))(name, { ...mode, ...request })
  }
}

function checkedInRun(folder: string): string | null {
  const checkIn = lastCheckIn(findConnectedCheckout(folder)?.root ?? realPath(folder))
  return checkIn && Date.now() - checkIn.at < CHECK_IN_LASTS_MS ? checkIn.run_id : null
}

async function languageOf(folder: string): Promise<Language> {
  const connection = findConnection(folder)
  if (!connection || connection.language) return connection?.language === 'zh' ? 'zh' : 'en'
  try {
    const signal = AbortSignal.timeout(LANGUAGE_WAIT_MS)
    const { project } = await createClient({ ...connection, retryMs: 0 }).getCaller({}, { signal })
    return project?.language ?? 'en'
  } catch {
    return 'en'
  }
}
