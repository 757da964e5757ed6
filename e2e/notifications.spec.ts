import { chromium } from '@playwright/test'
import { findChromium } from '../scripts/setup/chromium.mjs'
import { addShop, emailOf } from '../tests/support/accounts'
import { startPushService } from '../tests/support/push-service'
import { scratchFolder } from '../tests/support/scratch'
import { startServer } from '../tests/support/server'
import { expect, submitSignIn, test } from './support/fixtures'
import { startRun } from './support/runs'

test('a person switches notifications on, and one arrives while no page of Actgate is open', async () => {
  const service = await startPushService()
  const atService = service.addBrowser()
  const server = await startServer({ env: { ACTGATE_PUSH_SERVICES: service.origin } })
  const { agent } = await addShop(server)
  // A private window has no notifications.
  const context = await chromium.launchPersistentContext(scratchFolder(), {
    executablePath: findChromium(),
    channel: 'chromium',
    baseURL: server.url,
    permissions: ['notifications'],
  })
  // Chromium subscribes only at Google's service, so this stands in for that one step.
  await context.addInitScript((subscription) => {
    let current = null
    PushManager.prototype.getSubscription = async () => current
    PushManager.prototype.subscribe = async () => {
      current = { ...subscription, toJSON: () => subscription }
      return current
    }
  }, atService.subscription)

  const page = await context.newPage()
  await page.goto('/settings/account')
  await submitSignIn(page, emailOf('admin'))
  const toggle = page.getByRole('switch', { name: 'Notify me in this browser' })
  await toggle.click()
  await expect(toggle).toBeChecked()
  const devtools = await context.newCDPSession(page)
  const registered = new Promise<string>((resolve) =>
    devtools.on(
      'ServiceWorker.workerRegistrationUpdated',
      ({ registrations: [own] }) => own && resolve(own.registrationId),
    ),
  )
  await devtools.send('ServiceWorker.enable')
  const registrationId = await registered
  await page.goto('about:blank')

  const run = await startRun(agent, 'A confidential title')
  await expect.poll(() => atService.received).toHaveLength(1)
  const data = JSON.stringify(atService.received[0])
  expect(data).not.toContain('confidential')

  // Chromium can drop a notification that is listed while it is being shown, so the worker lists them only afterwards.
  const [worker] = context.serviceWorkers()
  await worker.evaluate(() => {
    const { registration } = self
    const show = registration.showNotification.bind(registration)
    registration.showNotification = async (...given) => {
      await show(...given)
      self.shown = (await registration.getNotifications()).map(({ title, data }) => [title, data.path])
    }
  })
  await devtools.send('ServiceWorker.deliverPushMessage', { origin: server.url, registrationId, data })
  await expect.poll(() => worker.evaluate(() => self.shown)).toEqual([['A plan waits for review', run]])
  await context.close()
  await server.stop()
})
