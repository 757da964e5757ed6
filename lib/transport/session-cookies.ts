import { parseSetCookieHeader, toCookieOptions } from 'better-auth/cookies'
import { cookies, headers } from 'next/headers'

/** Passes better-auth's `Set-Cookie` values to the browser, from a server action. */
export async function setSessionCookies(values: string[]): Promise<void> {
  const jar = await cookies()
  // The browser's own word for the scheme holds behind any proxy.
  const secure = (await headers()).get('origin')?.startsWith('https:') ?? false
  for (const value of values) {
    for (const [name, attributes] of parseSetCookieHeader(value)) {
      jar.set(name, attributes.value, { ...toCookieOptions(attributes), secure })
    }
  }
}
