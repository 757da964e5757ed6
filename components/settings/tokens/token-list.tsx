'use client'

import { KeyRound, Plus } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import { TokenDialog } from './token-dialog'
import { TokenRow } from './token-row'

export function TokenList(): ReactElement {
  const t = useTranslations('settings.tokens')
  const [isAdding, setIsAdding] = useState(false)
  const query = useOperation('listTokens', {})
  const tokens = query.data?.tokens
  const description = t(useCan('administer') ? 'everyones' : 'yours')
  const addButton = (
    <Button size="sm" onClick={() => setIsAdding(true)}>
      <Plus aria-hidden />
      {t('add')}
    </Button>
  )

  return (
    <Section title={t('title')} description={description} actions={useCan('review') && addButton}>
      {!tokens && <QueryFallback query={query} />}
      {tokens?.length === 0 && <EmptyState icon={KeyRound} title={t('none')} description={t('noneHelp')} />}
      <ul className="divide-y">
        {tokens?.map((token) => (
          <TokenRow key={token.id} token={token} />
        ))}
      </ul>
      {isAdding && <TokenDialog onClose={() => setIsAdding(false)} />}
    </Section>
  )
}
