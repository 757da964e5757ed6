'use client'

import { CloudOff } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { cn } from '@/components/ui/cn'
import type { Connection } from '@/lib/client/live/stream'
import { useConnection } from '@/lib/client/live/use-live-updates'
import { signInLink } from '@/lib/client/sign-in-link'

const DOTS: Record<Connection, string> = {
  connecting: 'bg-line-strong',
  live: 'bg-success ring-3 ring-success/15',
  offline: 'bg-warning',
  signed_out: 'bg-warning',
}

export function LiveIndicator(): ReactElement {
  const t = useTranslations('shell.connection')
  const connection = useConnection()
  return (
    <span className="inline-flex shrink-0 items-center gap-2 text-muted text-xs">
      <span className={cn('size-1.5 rounded-full', DOTS[connection])} />
      {t(connection)}
    </span>
  )
}

export function ConnectionBanner(): ReactElement {
  const t = useTranslations('shell')
  const connection = useConnection()
  return (
    <div aria-live="polite" className="sticky top-0 z-40">
      {(connection === 'offline' || connection === 'signed_out') && (
        <p className="flex justify-center gap-2 border-warning/25 border-b bg-warning-soft px-4 py-2 font-medium text-warning">
          <CloudOff aria-hidden className="mt-0.5 size-4 shrink-0" />
          <span>{connection === 'offline' ? t('offline') : t.rich('signedOut', { link: signInLink })}</span>
        </p>
      )}
    </div>
  )
}
