import { ActgateError, isActgateError } from '@/lib/domain/errors'
import { settings } from '@/lib/infra/settings'
import { prepareDemo } from '@/lib/services/projects/demo'
import { revokeToken } from '@/lib/services/tokens/revoke'
import { OPERATOR } from '@/lib/services/write-administration'
import type { ActgateClient } from '@/sdk/client'
import { apiClient, fetchOver } from '../connection/api'
import { withDatabase } from '../database'
import { ScriptedAgent } from '../demo/agent'
import { ensureDemoRepository } from '../demo/repository'
import { playStory } from '../demo/story'
import { lastAddress } from '../server/address'

interface DemoOptions {
  url?: string
  fast?: boolean
}

const PAUSE_MS = 2000

export async function demo(options: DemoOptions): Promise<void> {
  const url = (options.url ?? (process.env.ACTGATE_URL || lastAddress())).replace(/\/+$/, '')
  await requireServer(url)
  // Only the project and its token come from the database. The agent itself uses the API, as any other does.
  const repository = await ensureDemoRepository()
  const { id, token } = await withDatabase(() => prepareDemo(repository))
  try {
    const client = await connect(url, token)
    await playStory(await ScriptedAgent.start(client, options.fast ? 0 : PAUSE_MS), repository)
  } finally {
    await withDatabase(() => revokeToken(OPERATOR, { id }))
  }
}

async function connect(url: string, token: string): Promise<ActgateClient> {
  const client = apiClient({ url, token })
  await client.getCaller().catch((error: unknown) => {
    const message = `The server at ${url} does not use the data in ${settings().dataFolder}. Run the demo with the server's ACTGATE_DATA and DATABASE_URL.`
    throw isActgateError(error) && error.code === 'unauthorized'
      ? new ActgateError(error.code, message)
      : error
  })
  return client
}

async function requireServer(url: string): Promise<void> {
  const address = `${url}/api/health`
  const signal = AbortSignal.timeout(10_000)
  const response = URL.canParse(address)
    ? await fetchOver(undefined, new URL(address), { signal }).catch(() => null)
    : null
  await response?.body?.cancel()
  if (!response?.ok) {
    const message = `No Actgate answers at ${url}. Start one with "actgate serve", or name it with --url.`
    throw new ActgateError('unavailable', message)
  }
}
