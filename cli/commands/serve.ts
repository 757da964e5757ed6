import { sessionSecret } from '@/lib/infra/auth/secret'
import { closeDatabase } from '@/lib/infra/database/client'
import { beginShutdown } from '@/lib/infra/notifier'
import { publicUrl, setServedUrl, settings } from '@/lib/infra/settings'
import { inviteFirstAdmin } from '@/lib/services/members/first-admin'
import { prepareDatabase, startBackgroundWork } from '@/lib/services/startup'
import { type OutputOptions, print } from '../output'
import { noteAddress } from '../server/address'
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
  // Made now, so that a problem with the keys stops the start rather than a sign-in.
  sessionSecret()
  const firstAdminUrl = await inviteFirstAdmin()
  server.handleWith(await loadWebApp(server))
  const stopBackgroundWork = startBackgroundWork()
  noteAddress(server.url)
  announce(options, server.url, firstAdminUrl)

  await stopRequested
  beginShutdown()
  stopBackgroundWork()
  await server.close()
  await closeDatabase()
  // Next keeps timers of its own.
  process.exit(0)
}

function announce(options: ServeOptions, url: string, firstAdminUrl: string | null): void {
  const lines = [`Actgate is serving at ${url}`]
  if (publicUrl() !== url) lines.push(`Its public address is ${publicUrl()}`)
  if (firstAdminUrl) {
    lines.push('', 'Open this one-time link within a day to create the first admin:', `  ${firstAdminUrl}`)
  }
  print(options, { url, public_url: publicUrl(), first_admin_url: firstAdminUrl }, lines.join('\n'))
}

function stopSignal(): Promise<void> {
  // The listeners stay, because a terminal and npm both pass on the same Ctrl-C.
  return new Promise((resolve) => {
    process.on('SIGTERM', () => resolve())
    process.on('SIGINT', () => resolve())
  })
}
