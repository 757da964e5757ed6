import AxeBuilder from '@axe-core/playwright'
import { expect, type Page } from '@playwright/test'

/** The themes differ only in colour, so the other rules need not run twice. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block']

/** Runs axe on the page as it stands, in light and in dark. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    // Reduced motion also turns transitions off, so no colour is measured halfway.
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    // No page has frames, so axe does not need the second tab in which it would gather their results.
    const axe = new AxeBuilder({ page }).setLegacyMode()
    const { violations } = await (colorScheme === 'dark' ? axe.withRules(COLOUR_RULES) : axe).analyze()
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html.slice(0, 200)}\n${node.failureSummary}`),
    )
    expect(found, `axe, ${colorScheme}`).toEqual([])
  }
}

export async function expectNoSidewaysScroll(page: Page) {
  const overflow = () =>
    page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth)
  await expect.poll(overflow).toBe(0)
}
