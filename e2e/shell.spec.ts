import { expectAccessible, expectNoSidewaysScroll } from './support/axe'
import { expect, test } from './support/fixtures'

test.describe('in a Chinese browser on a phone', () => {
  test.use({ locale: 'zh-CN', viewport: { width: 375, height: 740 }, colorScheme: 'light' })

  test('language and theme follow the browser until they are switched', async ({ reviewerPage: page }) => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor)
    await page.goto('/')
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('收件箱')
    await expect(page.getByText('实时', { exact: true })).toBeVisible()
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN')
    await expectNoSidewaysScroll(page)
    const light = await background()
    await page.emulateMedia({ colorScheme: 'dark' })
    const dark = await background()
    expect(dark).not.toBe(light)
    await page.emulateMedia({ colorScheme: 'light' })

    await page.getByRole('button', { name: '账户与偏好' }).click()
    await page.getByRole('menuitemradio', { name: '深色' }).click()
    await page.getByRole('button', { name: '账户与偏好' }).click()
    await page.getByRole('menuitemradio', { name: 'English' }).click()
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Inbox')
    await page.reload()
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Inbox')
    expect(await background()).toBe(dark)
    for (const link of await page.getByRole('navigation', { name: 'Main' }).getByRole('link').all()) {
      await expect(link).toBeInViewport({ ratio: 1 })
    }
  })
})

test('an unknown address or run says so, and leads back', async ({ viewerPage: page }) => {
  for (const path of ['/no-such-page', '/runs/no-such-run']) {
    expect((await page.goto(path)).status()).toBe(404)
    await expect(page.getByRole('heading', { name: 'Nothing is here' })).toBeVisible()
    await expectAccessible(page)
  }
  await page.getByRole('link', { name: 'Go to the inbox' }).click()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Inbox')
})
