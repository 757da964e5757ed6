import { readFileSync } from 'node:fs'
import type { Locator, Page } from '@playwright/test'

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8')

export const PLAN = fixture('rate-limit.md')
export const CHINESE_PLAN = fixture('export.zh.md')
export const REVISED_PLAN = PLAN.replace(
  'sign-in fails closed',
  'sign-in falls back to a limit in memory',
).replace('- `package.json`', '- `src/auth/fallback.ts`: the limit in memory\n- `package.json`')

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
export const bar = (page: Page) => page.getByRole('region', { name: /^(Approval|审批)$/ })
export const planText = (page: Page) => page.getByRole('article').first()

/** Where the ends of a phrase of the plan are on the screen, once it is scrolled into view. */
export async function endsOf(page: Page, phrase: string) {
  return planText(page)
    .getByText(phrase)
    .evaluate((block, phrase) => {
      block.scrollIntoView({ block: 'center' })
      const node = [...block.childNodes].find((child) => child.nodeValue?.includes(phrase))
      const range = new Range()
      range.setStart(node, node.nodeValue.indexOf(phrase))
      range.setEnd(node, range.startOffset + phrase.length)
      const lines = [...range.getClientRects()]
      const [first, last] = [lines[0], lines.at(-1)]
      return {
        start: { x: first.left + 1, y: first.top + first.height / 2 },
        end: { x: last.right - 1, y: last.top + last.height / 2 },
      }
    }, phrase)
}

export async function dragOver(page: Page, phrase: string) {
  const { start, end } = await endsOf(page, phrase)
  await page.mouse.move(start.x, start.y)
  await page.mouse.down()
  await page.mouse.move(end.x, end.y, { steps: 3 })
  await page.mouse.up()
}

export async function commentOn(page: Page, phrase: string, body: string) {
  await dragOver(page, phrase)
  await page.keyboard.type(body)
  await page.keyboard.press('Enter')
}

export function highlighted(page: Page, kind: 'draft' | 'sent') {
  return page.evaluate((name) => [...(CSS.highlights.get(name) ?? [])].map(String), `comment-${kind}`)
}

export const openPaths = (page: Page) =>
  bar(page)
    .getByRole('button', { name: /\d paths?/ })
    .click()

/** Rests the pointer on a button. The function that it returns clicks there, whatever has come to be there since. */
export async function pointAt(target: Locator) {
  await target.hover()
  const { mouse } = target.page()
  return async () => {
    await mouse.down()
    await mouse.up()
  }
}
