'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Button } from '@/components/ui/button'
import { deferred } from '@/components/ui/deferred'
import { useViewer } from '@/lib/client/viewer'

const AccountPopup = deferred(
  () => import('./account-popup'),
  ({ trigger }) => trigger,
)

export function AccountMenu(): ReactElement {
  const t = useTranslations('shell')
  const viewer = useViewer()
  const [wasOpened, setWasOpened] = useState(false)
  const [initial] = viewer.name || viewer.email
  const button = (
    <Button
      variant="ghost"
      size="icon"
      aria-label={t('account')}
      aria-haspopup="menu"
      onClick={() => setWasOpened(true)}
      className="rounded-full"
    >
      <span
        aria-hidden
        className="grid size-7 place-items-center rounded-full bg-accent-soft font-semibold text-accent text-xs uppercase"
      >
        {initial}
      </span>
    </Button>
  )
  return wasOpened ? <AccountPopup trigger={button} /> : button
}
