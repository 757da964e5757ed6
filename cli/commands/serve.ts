import { setTimeout as pause } from 'node:timers/promises'
import { oidcSettings } from '@/lib/infra/auth/oidc-settings'
import { sessionSecret } from '@/lib/infra/auth/secret'
import { closeDatabase } from '@/lib/infra/database/client'
import { removeAbandonedQuarantines } from '@/lib/infra/git/quarantine'
import { log } from '@/lib/infra/log'
import { beginShutdown } from '@/lib/infra/notifier'
import { pushKey } from '@/lib/infra/push-key'
import { publicUrl, setServedUrl, settings } from '@/lib/infra/settings'
import { signingKey } from '@/lib/infra/signing-key'
import { inviteFirstAdmin } from '@/lib/services/members/first-admin'
import { startSender } from '@/lib/services/sender'
import { prepareDatabase, startBackgroundWork } from '@/lib/services/startup'
import { keepMemorySmall } from '../memory'
import { type OutputOptions, print } from '../output'
import { noteAddress } from '../server/address'
import { apiBefore } from '../server/api'
import { startJobThreads } from '../server/job-threads'
import { listen } from '../server/listen'
import { logRequests } from '../server/request-log'
import { serverSettings } from '../server/settings'
import { loadWebApp } from '../server/web-app'

/** Under the ten seconds that Docker allows, also when the database has stopped answering. */
const LONGEST_STOP_MS = 8000

interface ServeOptions extends OutputOptions {
  host: string
  port: number
}

export async function serve(options: ServeOptions): Promise<void> {
  // A bad setting or a taken port fails before anything is written.
  settings()
  oidcSettings()
  const { logLevel, metricsToken } = serverSettings()
  log.level = logLevel
  // A log reader that goes away must not take the server with it.
  process.stderr.on('error', () => {})
  const server = await listen(options.host, options.port)
  setServedUrl(server.url)
  const stopRequested = stopSignal()

  keepMemorySmall()
  await prepareDatabase()
  // Made now, so that a problem with the keys stops the start rather than a sign-in,
  // and so that a copy of the folder for another instance holds them all.
  sessionSecret()
  signingKey()
  pushKey()
  const firstAdminUrl = await inviteFirstAdmin()
  startJobThreads()
  await removeAbandonedQuarantines()
  const webApp = apiBefore(await loadWebApp(server))
  const metrics =
    metricsToken === null ? null : (await import('../server/metrics')).startMetrics(metricsToken)
  server.handleWith(logRequests(metrics?.servedBefore(webApp) ?? webApp, metrics?.count))
  const stopSender = startSender()
  const stopBackgroundWork = startBackgroundWork()
  noteAddress(server.url)
  announce(options, server.url, firstAdminUrl)

  await stopRequested
  log.info('Stopping')
  beginShutdown()
  stopBackgroundWork()
  const closed = Promise.all([server.close(), stopSender()]).then(closeDatabase)
  const isClean = await Promise.race([closed.then(() => true), pause(LONGEST_STOP_MS, false)])
  if (isClean) log.info('Stopped')
  else log.warn('Stopped without waiting any longer for the database')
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
