import { cookies, headers } from 'next/headers'
import { getRequestConfig } from 'next-intl/server'
import { MESSAGES } from './messages'
import { LANGUAGE_COOKIE, negotiateLanguage } from './negotiate'

export default getRequestConfig(async () => {
  const choice = (await cookies()).get(LANGUAGE_COOKIE)?.value
  const locale = negotiateLanguage(choice, (await headers()).get('accept-language'))
  return { locale, messages: MESSAGES[locale], timeZone: 'UTC' }
})
