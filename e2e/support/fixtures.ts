import { randomUUID } from 'node:crypto'
import { type Browser, type BrowserContext, test as base, type Page } from '@playwright/test'
import {
  type ApiClient,
  addMember,
  admin,
  apiClient,
  emailOf,
  PASSWORD,
  type Role,
  scratchRepository,
} from '../../tests/support/accounts'
import { startServer, type TestServer } from '../../tests/support/server'

export { expect } from '@playwright/test'

type Cookies = Awaited<ReturnType<BrowserContext['cookies']>>

interface WorkerFixtures {
  /** One server for all the specs, with a member of each role. Tests keep apart by project. */
  server: TestServer
  /** The reviewer's personal token, for a verdict that is not the subject of the test. */
  reviewerApi: ApiClient
  /** The admin's, to set a test up. */
  adminApi: ApiClient
  cookiesOf: (role: Role) => Promise<Cookies>
}

interface TestFixtures {
  /** Options, set with `test.use`: the files of the project's repository, and its language. */
  repositoryFiles: Record<string, string>
  projectLanguage: 'en' | 'zh'
  agentOwner: 'admin' | 'reviewer'
  /** A new project on a scratch git repository. */
  project: { id: string; name: string; repository: ReturnType<typeof scratchRepository> }
  /** An agent token of that project. Its owner is the admin, unless a test names another in `agentOwner`. */
  agent: ApiClient
  /** Each signed in, in a context of its own, on a blank page. The plain `page` is signed out. */
  adminPage: Page
  reviewerPage: Page
  viewerPage: Page
}

/** Fills in the sign-in form that the page is showing. */
export async function submitSignIn(page: Page, email: string, password = PASSWORD) {
  await page.getByLabel('Email').fill(email)
  await page.getByLabel('Password').fill(password)
  await page.getByRole('button', { name: 'Sign in' }).click()
}

async function signIn(browser: Browser, server: TestServer, role: Role) {
  const page = await browser.newPage({ locale: 'en-US' })
  await page.goto(`${server.url}/sign-in`)
  await submitSignIn(page, emailOf(role))
  await page.waitForURL(`${server.url}/`)
  const cookies = await page.context().cookies()
  await page.close()
  return cookies
}

function signedIn(role: Role) {
  return async (
    { browser, cookiesOf }: { browser: Browser } & WorkerFixtures,
    use: (page: Page) => Promise<void>,
  ) => {
    const context = await browser.newContext({
      storageState: { cookies: await cookiesOf(role), origins: [] },
    })
    await use(await context.newPage())
    await context.close()
  }
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServer({ env: { ACTGATE_RATE_LIMIT: '0' } })
      await Promise.all((['admin', 'reviewer', 'viewer'] as const).map((role) => addMember(server, role)))
      await use(server)
      await server.stop()
    },
    { scope: 'worker' },
  ],
  reviewerApi: [
    async ({ server }, use) => {
      await use(apiClient(server, await admin(server, ['token', 'add', '--user', emailOf('reviewer')])))
    },
    { scope: 'worker' },
  ],
  adminApi: [
    async ({ server }, use) => {
      await use(apiClient(server, await admin(server, ['token', 'add', '--user', emailOf('admin')])))
    },
    { scope: 'worker' },
  ],
  cookiesOf: [
    async ({ browser, server }, use) => {
      const known: Partial<Record<Role, Cookies>> = {}
      await use(async (role) => {
        known[role] ??= await signIn(browser, server, role)
        return known[role]
      })
    },
    { scope: 'worker' },
  ],
  baseURL: ({ server }, use) => use(server.url),
  repositoryFiles: [{ 'README.md': '# Sample\n' }, { option: true }],
  projectLanguage: ['en', { option: true }],
  project: async ({ adminApi, repositoryFiles, projectLanguage: language }, use) => {
    const repository = scratchRepository(repositoryFiles)
    const name = `sample-${randomUUID().slice(0, 6)}`
    const { id } = await adminApi.post('/projects', { name, repository_path: repository.path, language })
    await use({ id, name, repository })
  },
  agentOwner: ['admin', { option: true }],
  agent: async ({ server, adminApi, reviewerApi, agentOwner, project }, use) => {
    const { token } = await (agentOwner === 'admin' ? adminApi : reviewerApi).post('/tokens', {
      project: project.id,
    })
    await use(apiClient(server, token))
  },
  adminPage: signedIn('admin'),
  reviewerPage: signedIn('reviewer'),
  viewerPage: signedIn('viewer'),
})
