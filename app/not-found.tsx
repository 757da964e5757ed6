import type { ReactElement } from 'react'
import { NotFound } from '@/components/shell/fallbacks'

export default function NotFoundPage(): ReactElement {
  return (
    <main>
      <NotFound />
    </main>
  )
}
