import { sessionSecret } from '@/lib/infra/auth/secret'
import { closeDatabase } from '@/lib/infra/database/client'
import { beginShutdown } from '@/lib/infra/notifier'
import { publicUrl, setServedUrl, settings } from '@/lib/infra/settings'
import { prepareDatabase, startBackgroundWork } from '@/lib/services/startup'
import { type OutputOptions, print } from '../output'
import { listen } from '../server/listen'
import { loadWebApp } from '../server/web-app'

interface ServeOptions extends OutputOptions {
  host: string
  port: number
}

export async function serve(options: ServeOptions): Promise<void> {
  // A bad setting or a taken port fails before anything is written.
  settings()
  const server = await listen(options.host, options.port)
  setServedUrl(server.url)
  const stopRequested = stopSignal()

  await prepareDatabase()
  sessionSecret()
  const stopBackgroundWork = startBackgroundWork()
  server.handleWith(await loadWebApp(server))
  print(options, { url: server.url, public_url: publicUrl() }, `Actgate is serving at ${server.url}`)

  await stopRequested
  beginShutdown()
  stopBackgroundWork()
  await server.close()
  await closeDatabase()
  // Next keeps timers of its own.
  process.exit(0)
}

function stopSignal(): Promise<void> {
  // The listeners stay, because a terminal and npm both pass on the same Ctrl-C.
  return new Promise((resolve) => {
    process.on('SIGTERM', () => resolve())
    process.on('SIGINT', () => resolve())
  })
}
