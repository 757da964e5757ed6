import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type { TestServer } from './server'

// React's own encoder, as the browser uses it.
const { encodeReply } = createRequire(import.meta.url)(
  'next/dist/compiled/react-server-dom-turbopack/client.edge',
)

const manifest = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../dist/web/.next/${name}.json`, import.meta.url), 'utf8'))

/** The address pattern of each page and route file in the build, by its entry. */
export const BUILT_PATHS: Record<string, string> = manifest('app-path-routes-manifest')

/** Every server action in the build, with a page that takes it. */
export const BUILT_ACTIONS = Object.entries(manifest('server/server-reference-manifest').node).map(
  ([id, { exportedName, workers }]) => ({
    id,
    name: exportedName as string,
    page: BUILT_PATHS[Object.keys(workers)[0].replace(/^app/, '')].replace(/\[\w+\]/g, 'any'),
  }),
)

export function formOf(fields: Record<string, string>) {
  const form = new FormData()
  for (const [name, value] of Object.entries(fields)) form.set(name, value)
  return form
}

/** Posts to a server action as a page would. `value` is what it returned, and `cookie` any session that it began. */
export async function callAction(server: TestServer, name: string, args: unknown[], headers = {}) {
  const { id, page } = BUILT_ACTIONS.find((action) => action.name === name)
  const response = await fetch(server.url + page, {
    method: 'POST',
    redirect: 'manual',
    headers: { 'next-action': id, origin: server.url, accept: 'text/x-component', ...headers },
    body: await encodeReply(args),
  })
  const text = await response.text()
  const row = /^\w+:(\{"(?:ok|problem)":.*)$/m.exec(text)?.[1]
  const cookie = response.headers
    .getSetCookie()
    .map((each) => each.split(';')[0])
    .join('; ')
  return { response, text, cookie, value: row && JSON.parse(row) }
}

export const postSignIn = (server: TestServer, email: string, password: string, headers = {}) =>
  callAction(server, 'signInAction', [{}, formOf({ email, password })], headers)

export const postLink = (server: TestServer, url: string, fields: Record<string, string>, headers = {}) =>
  callAction(server, 'acceptLinkAction', [{}, formOf({ secret: url.split('/').at(-1), ...fields })], headers)
