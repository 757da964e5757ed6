import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { cn } from './cn'
import { Card } from './layout'

export function Skeleton({ className }: { className?: string }): ReactElement {
  return <div aria-hidden className={cn('h-4 animate-pulse rounded-sm bg-line/70', className)} />
}

const WIDTHS = ['w-2/3', 'w-5/6', 'w-1/2', 'w-3/4', 'w-3/5', 'w-2/5']

/** Up to six grey lines, announced as loading. */
export function SkeletonLines({
  lines = 4,
  className,
}: {
  lines?: number
  className?: string
}): ReactElement {
  const t = useTranslations('common')
  return (
    <div role="status" aria-busy className={cn('space-y-4 p-4', className)}>
      <span className="sr-only">{t('loading')}</span>
      {WIDTHS.slice(0, lines).map((width) => (
        <Skeleton key={width} className={width} />
      ))}
    </div>
  )
}

export function SkeletonCard(): ReactElement {
  return (
    <Card>
      <SkeletonLines lines={6} />
    </Card>
  )
}
