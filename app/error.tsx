'use client'

import type { ReactElement } from 'react'
import { PageError } from '@/components/shell/fallbacks'

export default function ErrorPage({ retry }: { retry: () => void }): ReactElement {
  return (
    <main>
      <PageError retry={retry} />
    </main>
  )
}
