// Makes the pictures in docs/images. With `--all FOLDER [SCREEN…]`, photographs every look of the screens instead.
import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { chromium, type Page, type Request } from '@playwright/test'
import sharp from 'sharp'
import { findChromium } from '../../scripts/setup/chromium.mjs'
import { emailOf, type Role } from '../../tests/support/accounts'
import { submitSignIn } from '../support/fixtures'
import { type Look, SCREENS, type Screen, type ScreenName } from './screens'
import { setStage } from './stage'
import { playStory, STORY_MINUTES } from './story'

interface Picture extends Look {
  file: string
  screen: ScreenName
  height?: number
}

const IMAGES = fileURLToPath(new URL('../../docs/images', import.meta.url))
const VIEWPORTS = { wide: { width: 1360, height: 900 }, phone: { width: 375, height: 760 } }

const DOCS: Picture[] = [
  {
    file: join(IMAGES, 'review.png'),
    screen: 'review',
    size: 'wide',
    theme: 'light',
    language: 'en',
    height: 904,
  },
  {
    file: join(IMAGES, 'progress.png'),
    screen: 'changes',
    size: 'wide',
    theme: 'light',
    language: 'en',
    height: 962,
  },
  { file: join(IMAGES, 'receipt.png'), screen: 'receipt', size: 'wide', theme: 'light', language: 'en' },
  {
    file: join(IMAGES, 'inbox.png'),
    screen: 'inbox',
    size: 'wide',
    theme: 'light',
    language: 'en',
    height: 610,
  },
  ...(['approvers', 'trial', 'activity'] as const).map(
    (screen): Picture => ({
      file: join(IMAGES, `${screen}.png`),
      screen,
      size: 'wide',
      theme: 'light',
      language: 'en',
    }),
  ),
  { file: join(IMAGES, 'phone.png'), screen: 'review', size: 'phone', theme: 'dark', language: 'en' },
]

/** Two looks for each size, which between them show both themes and both languages. */
const LOOKS: Look[] = [
  { size: 'wide', theme: 'light', language: 'en' },
  { size: 'wide', theme: 'dark', language: 'zh' },
  { size: 'phone', theme: 'dark', language: 'en' },
  { size: 'phone', theme: 'light', language: 'zh' },
]

function everyLook(folder: string, screens: string[]): Picture[] {
  const unknown = screens.find((screen) => !(screen in SCREENS))
  if (unknown) throw new Error(`${unknown} is not one of ${Object.keys(SCREENS).join(', ')}.`)
  return (screens.length > 0 ? screens : Object.keys(SCREENS)).flatMap((screen) =>
    LOOKS.map((look) => ({
      ...look,
      screen: screen as ScreenName,
      file: join(folder, `${screen}-${look.size}-${look.language}.png`),
    })),
  )
}

/** Diagrams and highlighting arrive last and nothing announces them, so this waits for the page to go quiet. */
function watchForRest(page: Page) {
  const loading = new Set<Request>()
  let lastChange = Date.now()
  page.on('request', (request) => request.url().endsWith('/events') || loading.add(request))
  const settle = (request: Request) => {
    if (loading.delete(request)) lastChange = Date.now()
  }
  page.on('requestfinished', settle).on('requestfailed', settle)
  // A prefetch that a navigation abandons never ends.
  page.on('load', () => loading.clear()).on('framenavigated', () => loading.clear())
  return async (quietMs: number) => {
    lastChange = Date.now()
    while (loading.size > 0 || Date.now() - lastChange < quietMs) {
      await page.waitForTimeout(200)
      await page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)))
    }
  }
}

const { values, positionals } = parseArgs({ options: { all: { type: 'string' } }, allowPositionals: true })
const pictures = values.all ? everyLook(values.all, positionals) : DOCS

const stage = await setStage(STORY_MINUTES)
const runs = await playStory(stage)
const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] })

async function cookiesOf(role: Role) {
  const entrance = await browser.newPage({ baseURL: stage.server.url, locale: 'en-US' })
  await entrance.goto('/sign-in')
  await submitSignIn(entrance, emailOf(role))
  await entrance.waitForURL('/')
  const found = await entrance.context().cookies()
  await entrance.close()
  return found
}
const cookies = { reviewer: await cookiesOf('reviewer'), admin: await cookiesOf('admin') }

for (const language of new Set(pictures.map((picture) => picture.language))) {
  const page = await browser.newPage({
    baseURL: stage.server.url,
    deviceScaleFactor: values.all ? 1 : 2,
    locale: language,
    reducedMotion: 'reduce',
  })
  page.setDefaultTimeout(30_000)
  const atRest = watchForRest(page)
  for (const picture of pictures.filter((each) => each.language === language)) {
    const screen: Screen = SCREENS[picture.screen]
    const { width, height } = VIEWPORTS[picture.size]
    await page.setViewportSize({ width, height: picture.height ?? height })
    await page.emulateMedia({ colorScheme: picture.theme })
    await page.context().addCookies(cookies[screen.role ?? 'reviewer'])
    await page.goto(screen.path(runs, picture))
    await atRest(500)
    await screen.prepare?.(page, picture)
    await page.mouse.move(0, 0)
    await atRest(values.all ? 500 : 5000)
    mkdirSync(dirname(picture.file), { recursive: true })
    await sharp(await page.screenshot())
      .png({ palette: true, dither: 0 })
      .toFile(picture.file)
    await page.evaluate(() => localStorage.clear())
    console.log(picture.file)
  }
  await page.close()
}
await browser.close()
await stage.server.stop()
