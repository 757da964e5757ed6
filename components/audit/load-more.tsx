import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'

interface LoadMoreProps {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => unknown }
}

export function LoadMore({ query }: LoadMoreProps): ReactElement | null {
  const t = useTranslations('common')
  if (!query.hasNextPage) return null
  return (
    <div className="border-t p-2 text-center">
      <Button size="sm" pending={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
        {t('loadMore')}
      </Button>
    </div>
  )
}
