import type { Metadata, Viewport } from 'next'
import { cookies } from 'next/headers'
import { getLocale, getMessages } from 'next-intl/server'
import type { ReactElement, ReactNode } from 'react'
import { Providers } from '@/components/shell/providers'
import { parseTheme, THEME_COOKIE } from '@/lib/client/preferences'
import { LANGUAGE_TAGS } from '@/lib/i18n/negotiate'
import './globals.css'

export const metadata: Metadata = {
  title: { default: 'Actgate', template: '%s · Actgate' },
  robots: { index: false },
}

export const viewport: Viewport = { width: 'device-width', initialScale: 1 }

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactElement> {
  const language = await getLocale()
  const theme = parseTheme((await cookies()).get(THEME_COOKIE)?.value)
  return (
    <html lang={LANGUAGE_TAGS[language]} data-theme={theme}>
      <body>
        <Providers language={language} messages={await getMessages()} theme={theme}>
          <div className="isolate">{children}</div>
        </Providers>
      </body>
    </html>
  )
}
