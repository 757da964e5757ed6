import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import type { ClientName } from '@/clients'
import { createIdleMcpServer, createMcpServer } from '@/lib/agent/mcp/server'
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

  const server = createMcpServer({
    language,
    perform: performIn(folder),
    // The hook adds the run's id to each call. These serve a client whose calls it cannot rewrite.
    runId: () => startedRunId ?? (process.env.ACTGATE_RUN?.trim() || checkedInRun(folder)),
    onRunStarted: (id) => {
      startedRunId = id
    },
  })
  await server.connect(new StdioServerTransport())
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
