'use client'

import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Callout } from '@/components/ui/callout'
import { RelativeTime } from '@/components/ui/time'
import { useOperation } from '@/lib/client/queries'
import { useNow } from '@/lib/client/use-now'
import { useViewer } from '@/lib/client/viewer'
import { expiryOf } from '@/lib/domain/token-expiry'

/** Names the signed-in person's tokens that expire soon. */
export function ExpiryWarnings(): ReactElement {
  const t = useTranslations('settings.tokens')
  const [viewer, now] = [useViewer(), useNow(60_000)]
  const tokens = useOperation('listTokens', {}, { staleTime: 60_000 }).data?.tokens ?? []
  const expiring = tokens.filter(
    ({ owner, expires_at }) => owner.id === viewer.id && expiryOf(expires_at, now) === 'soon',
  )
  return (
    <div className="mb-6 space-y-2 empty:hidden">
      {expiring.map(({ id, name, expires_at }) => (
        <Callout key={id} tone="warning" className="wrap-anywhere">
          {t.rich('warning', {
            name,
            time: () => <RelativeTime value={expires_at ?? ''} />,
            link: (text) => (
              <Link href="/settings/tokens" className="link underline">
                {text}
              </Link>
            ),
          })}
        </Callout>
      ))}
    </div>
  )
}
