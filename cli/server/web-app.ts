import { existsSync, readFileSync } from 'node:fs'
import type { IncomingMessage } from 'node:http'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import type next from 'next'
import { ActgateError } from '@/lib/domain/errors'
import { packageRoot } from '@/lib/infra/package-root'
import { settings } from '@/lib/infra/settings'
import type { Listening, RequestHandler } from './listen'
import { logConsoleFailures } from './request-log'

/** Starts Next in this process: the built app from `dist`, or the development server from source. */
export async function loadWebApp(server: Listening): Promise<RequestHandler> {
  const development = existsSync(join(packageRoot(), 'next.config.mjs'))
  const folder = development ? packageRoot() : join(packageRoot(), 'web')
  Object.assign(process.env, {
    NODE_ENV: development ? 'development' : 'production',
    NEXT_TELEMETRY_DISABLED: '1',
    // After a server action Next fetches the next page from itself, and behind TLS would try HTTPS here.
    __NEXT_PRIVATE_ORIGIN: server.url,
  })
  // This is how Next's own standalone server is given the configuration of its build.
  if (!development) process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = builtConfiguration(folder)

  const createApp = createRequire(join(folder, 'package.json'))('next') as typeof next
  const { hostname, port } = new URL(server.url)
  const app = createApp({
    dev: development,
    dir: folder,
    hostname: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port || 80),
    httpServer: server.http,
  })
  await withoutChatter(() => app.prepare())

  if (!development) logConsoleFailures()

  const handle = app.getRequestHandler()
  const { publicUrl } = settings()
  return (request, response) => {
    restorePublicHost(request, publicUrl)
    return handle(request, response)
  }
}

/** Next announces its start on standard output even when told to be quiet, which would spoil `--json`. */
async function withoutChatter(work: () => Promise<void>): Promise<void> {
  const { log } = console
  console.log = () => {}
  try {
    await work()
  } finally {
    console.log = log
  }
}

function builtConfiguration(folder: string): string {
  const file = join(folder, '.next', 'required-server-files.json')
  if (!existsSync(file))
    throw new ActgateError('unavailable', 'The dashboard is not built. Run `npm run build`.')
  return JSON.stringify(JSON.parse(readFileSync(file, 'utf8')).config)
}

/** Next refuses a server action whose origin differs from its host, and many proxies rewrite the host. */
function restorePublicHost(request: IncomingMessage, publicUrl: string | null): void {
  if (publicUrl && request.headers.origin === publicUrl) {
    request.headers['x-forwarded-host'] = new URL(publicUrl).host
  }
}
