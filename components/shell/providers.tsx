'use client'

import { type Messages, NextIntlClientProvider } from 'next-intl'
import { NuqsAdapter } from 'nuqs/adapters/next/app'
import { type ReactElement, type ReactNode, useEffect, useState } from 'react'
import { MaskedTextWarning, Toaster } from '@/components/ui/toast'
import type { Theme } from '@/lib/client/preferences'
import { ThemeProvider } from '@/lib/client/theme'
import type { Language } from '@/lib/domain/language'

interface ProvidersProps {
  language: Language
  messages: Messages
  theme: Theme
  children: ReactNode
}

export function Providers({ language, messages, theme, children }: ProvidersProps): ReactElement {
  // The server cannot know the reader's time zone, so the first paint is in UTC.
  const [timeZone, setTimeZone] = useState('UTC')
  useEffect(() => setTimeZone(Intl.DateTimeFormat().resolvedOptions().timeZone), [])

  return (
    <NextIntlClientProvider locale={language} messages={messages} timeZone={timeZone}>
      <ThemeProvider initial={theme}>
        <MaskedTextWarning>
          <NuqsAdapter>{children}</NuqsAdapter>
        </MaskedTextWarning>
        <Toaster />
      </ThemeProvider>
    </NextIntlClientProvider>
  )
}
