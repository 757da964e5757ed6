'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { useEffect, useState } from 'react'
import { Callout } from '@/components/ui/callout'
import { useOperation } from '@/lib/client/queries'

/** A terminal that still waits asks every second. */
const POLL_MS = 500
const PATIENCE_MS = 8000

/** After the person has confirmed: says "Connected" only once the terminal has used its token. */
export function ConnectionStatus({ tokenHash }: { tokenHash: string }): ReactElement {
  const t = useTranslations('connect')
  const { data } = useOperation(
    'getConnection',
    { token_hash: tokenHash },
    {
      refetchInterval: ({ state }) => state.data?.status !== 'connected' && POLL_MS,
      refetchIntervalInBackground: true,
    },
  )
  const [isOverdue, setIsOverdue] = useState(false)
  useEffect(() => {
    const timer = setTimeout(() => setIsOverdue(true), PATIENCE_MS)
    return () => clearTimeout(timer)
  }, [])
  if (data?.status === 'connected') {
    return (
      <Callout tone="success" role="status" title={t('done')}>
        {t('doneHelp')}
      </Callout>
    )
  }
  return isOverdue ? (
    <Callout tone="warning" role="status" title={t('gaveUp')}>
      {t('gaveUpHelp')}
    </Callout>
  ) : (
    <Callout role="status">{t('waiting')}</Callout>
  )
}
