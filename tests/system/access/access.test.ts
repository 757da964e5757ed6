import { afterAll, describe, expect, it } from 'vitest'
import { OTHER_ROUTES as SERVED } from '@/lib/transport/http/routes'
import { PASSWORD } from '../../support/accounts'
import {
  BUILT_ACTIONS,
  BUILT_PATHS,
  callAction,
  formOf,
  postLink,
  postSignIn,
} from '../../support/server-actions'
import { ACTIONS, MCP_TOOLS, OTHER_ROUTES, PAGES } from './other-ways-in'
import { type Case, type Credentials, expectedOutcome, given, PEOPLE } from './rights'
import { ROUTES } from './routes'
import { type Send, toAction, toPage, toRoute, toTool } from './send'
import { type CallerName, createWorld, METRICS_TOKEN, PRIVATE } from './world'

const world = await createWorld()
const { server, callers, members } = world
const CALLERS = Object.keys(callers) as CallerName[]
const asAdmin = callers["admin's token"]
afterAll(() => server.stop())

const takenBy = (route: string): Credentials => (route.startsWith('GET') ? 'both' : 'tokens')

/** Those who must be refused send the very request that then succeeds, so only their rights can be the cause. */
async function check(cases: Case | Case[], send: Send, takes: Credentials, isRead = false) {
  for (const each of [cases].flat()) {
    const expected = Object.fromEntries(CALLERS.map((name) => [name, expectedOutcome(each, name, takes)]))
    const actual = {}
    let input = await each.input(world)
    async function call(name: CallerName) {
      const { outcome, text } = await send(input, callers[name])
      const mayLearn = expected[name] === 'ok' && !/^(another project|outsider)/.test(name)
      const secrets = [
        PRIVATE,
        ...[world.project.id, world.run.id].filter((id) => !JSON.stringify(input).includes(id)),
      ]
      actual[name] =
        !mayLearn && secrets.some((secret) => text.includes(secret)) ? `${outcome}, with a leak` : outcome
    }

    const before = isRead || (await world.state(input.id))
    await Promise.all(CALLERS.filter((name) => expected[name] !== 'ok').map(call))
    expect.soft(isRead || (await world.state(input.id)), 'a refusal changes nothing').toEqual(before)
    for (const [index, name] of CALLERS.filter((name) => expected[name] === 'ok').entries()) {
      if (index > 0 && !isRead) input = await each.input(world)
      await call(name)
    }
    expect(actual).toEqual(expected)
  }
}

/** The server actions that have no route. */
const SESSION_ACTIONS: Record<string, () => Promise<void>> = {
  async signInAction() {
    for (const [name, headers] of Object.entries(callers)) {
      const { value, cookie } = await postSignIn(
        server,
        `${name.replace(/\W/g, '')}@example.com`,
        PASSWORD,
        headers,
      )
      expect([name, value.problem, cookie]).toEqual([name, 'wrongCredentials', ''])
    }
  },
  async acceptLinkAction() {
    for (const [name, headers] of Object.entries(callers)) {
      const fields = { email: members.admin.email, password: 'taken-over' }
      const { value, cookie } = await postLink(server, 'a-guess', fields, headers)
      expect([name, value.problem, cookie]).toEqual([name, 'linkSpent', ''])
    }
  },
  changePassword() {
    const form = () => formOf({ current: PASSWORD, password: PASSWORD })
    return check(given(PEOPLE, form), toAction(server, 'changePassword'), 'cookies')
  },
  // Last, since it ends the browsers' sessions: each its own, and nobody else's.
  async signOutAction() {
    const outcomes = () =>
      Promise.all(
        CALLERS.map(async (name) => (await toRoute(server, 'GET /api/v1/me')({}, callers[name])).outcome),
      )
    const expected = await outcomes()
    for (const [index, name] of CALLERS.entries()) {
      await callAction(server, 'signOutAction', [], callers[name])
      if (name.endsWith('browser')) expected[index] = 'unauthorized'
      expect(await outcomes(), name).toEqual(expected)
    }
  },
}

describe('the tables list', () => {
  const namesOf = (...tables: object[]) => tables.flatMap(Object.keys).sort()
  const built = (kind: string) =>
    Object.entries(BUILT_PATHS).flatMap(([entry, path]) =>
      entry.endsWith(kind) && !entry.startsWith('/_') ? path : [],
    )

  it('every operation', async () => {
    const { paths } = await members.admin.api.get('/openapi.json')
    const served = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace('/api/v1', '')}`),
    )
    expect(namesOf(ROUTES)).toEqual(served.sort())
  })

  it('every other route, in Next or in front of it, with each method that it takes', async () => {
    const paths = new Set([...built('/route'), ...Object.keys(SERVED), '/api/metrics'])
    const served = []
    for (const route of [...paths].flatMap((path) =>
      ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'].map((method) => `${method} ${path}`),
    )) {
      if ((await toRoute(server, route)({}, asAdmin)).outcome !== 'method_not_allowed') served.push(route)
    }
    expect(namesOf(OTHER_ROUTES)).toEqual(served.sort())
  })

  it('every MCP tool', async () => {
    const { text } = await toRoute(server, 'POST /api/mcp')(
      OTHER_ROUTES['POST /api/mcp'].input(world),
      asAdmin,
    )
    expect(namesOf(MCP_TOOLS)).toEqual(
      JSON.parse(text)
        .result.tools.map(({ name }) => name)
        .sort(),
    )
  })

  it('every server action', () => {
    expect(namesOf(ACTIONS, SESSION_ACTIONS)).toEqual(BUILT_ACTIONS.map(({ name }) => name).sort())
  })

  it('every page', () => {
    expect(namesOf(PAGES)).toEqual(built('/page').sort())
  })
})

describe('each caller gets what the tables say', () => {
  it.each(Object.keys(ROUTES))('%s', (route) =>
    check(ROUTES[route], toRoute(server, route, '/api/v1'), takenBy(route), route.startsWith('GET')),
  )
  it.each(Object.keys(OTHER_ROUTES))('%s', (route) =>
    check(OTHER_ROUTES[route], toRoute(server, route), takenBy(route), true),
  )
  it.each(Object.keys(MCP_TOOLS))('the tool %s', (name) =>
    check(MCP_TOOLS[name], toTool(server, name), 'tokens'),
  )
  it.each(Object.keys(PAGES))('the page %s', (page) =>
    check(PAGES[page], toPage(server, page), 'cookies', true),
  )
  it.each(Object.keys(ACTIONS))('the action %s', (name) =>
    check(ROUTES[ACTIONS[name]], toAction(server, name), 'cookies'),
  )

  it('the metrics token opens the metrics and nothing else', async () => {
    const headers = { authorization: `Bearer ${METRICS_TOKEN}` }
    expect((await toRoute(server, 'GET /api/metrics')({}, headers)).outcome).toBe('ok')
    expect((await toRoute(server, 'GET /api/v1/me')({}, headers)).outcome).toBe('unauthorized')
  })

  it('an action from another origin does nothing, even with an admin’s cookie', async () => {
    const before = await world.state()
    const headers = { ...callers["admin's browser"], origin: 'http://localhost:1' }
    expect((await callAction(server, 'createToken', [{}], headers)).response.ok).toBe(false)
    expect(await world.state()).toEqual(before)
  })

  it.each(["another project's token", "outsider's token"])(
    'the event stream tells %s nothing of the project',
    async (name) => {
      const headers = callers[name]
      const { body } = await fetch(`${server.url}/api/v1/events`, { headers })
      const hidden = await world.started()
      const own = JSON.parse(
        (await toRoute(server, 'POST /api/v1/runs')({ title: 'Own', project: 'Elsewhere' }, headers)).text,
      )
      let heard = ''
      for await (const text of body.pipeThrough(new TextDecoderStream())) {
        heard += text
        if (heard.includes(own.id)) break
      }
      expect([heard.includes(own.id), heard.includes(hidden.id)]).toEqual([true, false])
    },
  )

  it.each(Object.keys(SESSION_ACTIONS))('the action %s', (name) => SESSION_ACTIONS[name]())
})
