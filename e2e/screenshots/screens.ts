import type { Page } from '@playwright/test'
import { bar, button, commentOn, dragOver, planText } from '../plan/support'
import type { Runs } from './story'

export interface Look {
  size: 'wide' | 'phone'
  theme: 'light' | 'dark'
  language: 'en' | 'zh'
}

export interface Screen {
  /** Otherwise a reviewer looks at it. */
  role?: 'admin'
  path: (runs: Runs, look: Look) => string
  prepare?: (page: Page, look: Look) => Promise<unknown>
}

const underReview = (runs: Runs, { language }: Look) => (language === 'zh' ? runs.chinese : runs.review)

async function draftComment(page: Page, { language }: Look) {
  if (language === 'zh') {
    await dragOver(page, '每批 1000 条')
    await button(page, '评论').click()
    await page.keyboard.insertText('批大小请做成配置项。')
    return page.keyboard.press('Enter')
  }
  await planText(page).getByRole('img').waitFor({ state: 'attached' })
  await commentOn(page, 'keyed by account', 'Count by address too, or one client can try every account.')
  await commentOn(page, 'five failures a minute', 'Make this a setting.')
}

export const SCREENS = {
  inbox: { path: () => '/' },
  preview: {
    path: () => '/',
    prepare: (page) => page.locator('[data-preview-toggle]').first().click(),
  },
  runs: { path: () => '/runs' },
  review: {
    path: underReview,
    prepare: async (page, look) => {
      await draftComment(page, look)
      await page.evaluate(() => scrollTo(0, 0))
    },
  },
  comment: {
    path: underReview,
    prepare: async (page, look) => {
      await draftComment(page, look)
      await page
        .getByRole('button', { name: /comment here|此处有/ })
        .first()
        .click()
    },
  },
  paths: {
    path: underReview,
    prepare: (page) => bar(page).getByRole('button', { expanded: false }).first().click(),
  },
  compare: {
    path: (runs) => runs.acting,
    prepare: (page, { language }) => button(page, language === 'zh' ? '对比' : 'Compare').click(),
  },
  editor: {
    path: underReview,
    prepare: (page) => page.getByRole('button', { name: /^(Edit the plan|编辑方案)$/ }).click(),
  },
  questions: { path: (runs) => runs.questions },
  acting: { path: (runs) => runs.acting },
  changes: {
    path: (runs) => `${runs.acting}?tab=changes`,
    prepare: async (page) => {
      await page.getByRole('button', { name: /^package\.json/ }).click()
      await page.locator('#progress').getByRole('button', { expanded: false }).last().click()
      await page.evaluate(() => scrollTo(0, 0))
    },
  },
  receipt: { path: (runs) => runs.finished },
  branch: { path: (runs) => `${runs.acting}?tab=receipt` },
  lineComment: {
    path: (runs) => `${runs.finished}?tab=changes`,
    prepare: async (page) => {
      await page.locator('[data-column-number="3"]').first().click()
      await page.keyboard.insertText('Make this a setting.')
      await page.keyboard.press('Escape')
      await page.locator('[data-column-number="5"]').first().click()
    },
  },
  check: { path: (runs) => runs.check },
  overlap: { path: (runs) => runs.overlapping },
  connect: { path: () => `/connect?hash=${'a'.repeat(64)}&name=laptop&machine=true` },
  conversation: { path: (runs) => `${runs.acting}?tab=conversation` },
  tape: {
    path: (runs) => runs.acting,
    prepare: (page) => page.locator('#tape').evaluate((tape) => tape.scrollIntoView()),
  },
  handoff: { path: (runs) => runs.handoff },
  amendment: { path: (runs) => runs.amendment },
  drift: { path: (runs) => `${runs.amendment}?tab=changes` },
  incomplete: { path: (runs) => runs.incomplete },
  audit: { path: () => '/audit' },
  modes: { path: () => '/modes' },
  policy: {
    path: () => '/settings',
    prepare: async (page) => {
      await page.getByRole('link', { name: 'storefront' }).click()
      await page.waitForURL('/settings/projects/*')
    },
  },
  approvers: { role: 'admin', path: (runs) => runs.shared },
  needed: { role: 'admin', path: () => '/' },
  watched: { path: (runs) => runs.watched },
  trial: { role: 'admin', path: (runs) => runs.trial },
  activity: { path: () => '/activity' },
  projects: { role: 'admin', path: () => '/settings' },
  project: { role: 'admin', path: (runs) => runs.project },
  reviewRules: {
    role: 'admin',
    path: (runs) => runs.project,
    prepare: (page) =>
      page
        .getByRole('button', { name: /CODEOWNERS/ })
        .evaluate((found) => found.scrollIntoView({ block: 'center' })),
  },
  codeowners: {
    role: 'admin',
    path: (runs) => runs.project,
    prepare: async (page) => {
      await page.getByRole('button', { name: /CODEOWNERS/ }).click()
      await page
        .getByRole('dialog')
        .getByRole('textbox')
        .fill('/db/ @acme/data\n*.tf admin@example.com\n!vendor/ @acme/data')
    },
  },
  defaultPolicy: { role: 'admin', path: () => '/settings/projects/default-policy' },
  account: { path: () => '/settings/account' },
  tokens: { path: () => '/settings/tokens' },
  empty: { path: (runs) => runs.empty },
} satisfies Record<string, Screen>

export type ScreenName = keyof typeof SCREENS
