'use client'

import { CircleAlert } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { useErrorMessage } from '@/lib/client/use-action'
import { Button } from './button'
import { EmptyState } from './empty-state'
import { SkeletonLines } from './skeleton'

interface QueryFallbackProps {
  query: { error: Error | null; refetch: () => unknown }
  lines?: number
}

/** Stands in for data that has not arrived: a skeleton, or why it failed. */
export function QueryFallback({ query, lines }: QueryFallbackProps): ReactElement {
  const t = useTranslations('common')
  const describe = useErrorMessage()
  if (!query.error) {
    return <SkeletonLines lines={lines} />
  }
  return (
    <EmptyState icon={CircleAlert} title={t('loadFailed')} description={describe(query.error)}>
      <Button onClick={() => query.refetch()}>{t('retry')}</Button>
    </EmptyState>
  )
}
