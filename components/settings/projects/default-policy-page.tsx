'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Card } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import { ReviewRules } from '../review-rules/review-rules'
import { PolicyForm } from './policy-form'
import { Rules } from './rules'

export function DefaultPolicyPage(): ReactElement {
  const t = useTranslations('settings.projects')
  const query = useOperation('getDefaultPolicy', {})
  if (!query.data)
    return (
      <Card>
        <QueryFallback query={query} lines={6} />
      </Card>
    )
  const policy = { projectId: null, current: query.data }
  return (
    <>
      <h2 className="font-semibold text-lg">{t('defaultPolicy')}</h2>
      <PolicyForm {...policy} />
      <ReviewRules {...policy} />
      <Rules {...policy} />
    </>
  )
}
