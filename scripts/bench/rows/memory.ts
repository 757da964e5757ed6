import { existsSync, readFileSync } from 'node:fs'
import { emailOf, PASSWORD } from '@/tests/support/accounts'
import type { Figure } from '../figures'
import { send } from '../http'
import type { SeededSite } from '../seed'

/** Renders each page, so that the server holds its code as one in real use does. */
export async function renderPages(site: SeededSite): Promise<void> {
  const headers = { cookie: await signIn(site.server.url) }
  for (const path of ['/', '/runs', `/runs/${site.usualRunId}`, '/audit', '/modes', '/settings/tokens']) {
    await send(`${site.server.url}${path}`, { headers, discard: true })
  }
}

export function measureMemory({ server }: SeededSite): Figure[] {
  const file = `/proc/${server.pid}/status`
  if (!existsSync(file)) {
    console.error('Memory is skipped, because only Linux keeps the peak of a process.')
    return []
  }
  const kibibytes = Number(/^VmHWM:\s*(\d+)/m.exec(readFileSync(file, 'utf8'))?.[1])
  const measure = "The server's peak resident memory"
  return [{ measure, unit: 'MB', value: (kibibytes * 1024) / 1e6, target: { under: 400 } }]
}

/** Submits the form as a browser without scripts does, and gives the session's cookie. */
export async function signIn(url: string): Promise<string> {
  const form = new FormData()
  const html = await send(`${url}/sign-in`)
  for (const [, name = '', value = ''] of html.matchAll(
    /<input type="hidden" name="(.*?)"(?: value="(.*?)")?/g,
  )) {
    form.set(name, value.replaceAll('&quot;', '"'))
  }
  form.set('email', emailOf('admin'))
  form.set('password', PASSWORD)
  const { headers } = await fetch(`${url}/sign-in`, {
    method: 'POST',
    body: form,
    headers: { origin: url },
    redirect: 'manual',
  })
  return headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ')
}
