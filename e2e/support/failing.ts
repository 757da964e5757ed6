import type { Page } from '@playwright/test'

/**
 * Makes these requests fail until "Try again" is pressed. Call it before the page opens. Ending the failure any earlier is
 * a race, because the page also fetches again by itself, and the button then disappears.
 */
export async function failUntilRetried(page: Page, url: string) {
  await page.addInitScript(() => {
    const notePress = ({ target }) => {
      window.wasRetried ||= target.closest('button')?.textContent === 'Try again'
    }
    addEventListener('click', notePress, { capture: true })
  })
  await page.route(url, async (route) => {
    const wasRetried = await page.evaluate(() => window.wasRetried).catch(() => false)
    await (wasRetried ? route.continue() : route.abort())
  })
}
