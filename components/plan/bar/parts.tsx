import { Check, X } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { cn } from '@/components/ui/cn'
import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import { PLAN_PARTS } from '@/lib/domain/plan/part-names'
import { LineLink } from '../document/line-link'

interface PartsProps extends Pick<RevisionSummary, 'gaps' | 'locations'> {
  /** Left out where the text is not on the page. */
  onGo?: (line: number) => void
  className?: string
}

export function Parts({ gaps, locations, onGo, className }: PartsProps): ReactElement {
  const t = useTranslations('plan.parts')
  return (
    <ul
      aria-label={t('title')}
      className={cn(
        'flex flex-wrap @xl:gap-x-3 gap-x-1 text-xs @max-xl:basis-full @max-xl:justify-between',
        className,
      )}
    >
      {PLAN_PARTS.map((part) => {
        const missing = gaps.some((gap) => gap.part === part)
        const line = locations.find((location) => location.part === part)?.line
        const Icon = missing ? X : Check
        const style = cn(
          'flex h-6 items-center gap-0.5 rounded-sm',
          missing ? 'font-medium text-danger' : 'text-muted',
        )
        const label = (
          <>
            <Icon aria-hidden strokeWidth={2.75} className={cn('size-3.5', !missing && 'text-success')} />
            {t(`names.${part}`)}
            <span className="sr-only">{missing ? t('missing') : t('present')}</span>
          </>
        )
        return (
          <li key={part}>
            {line && onGo ? (
              <LineLink line={line} onGo={onGo} className={cn(style, 'hover:underline')}>
                {label}
              </LineLink>
            ) : (
              <span className={style}>{label}</span>
            )}
          </li>
        )
      })}
    </ul>
  )
}

/** What each missing part lacks. Parts that lack the same share a line. */
export function Gaps({ gaps }: Pick<RevisionSummary, 'gaps'>): ReactElement {
  const t = useTranslations('plan.parts')
  return (
    <ul className="space-y-0.5 rounded-md bg-danger-soft px-2.5 py-1.5 text-xs">
      {[...new Set(gaps.map((gap) => gap.reason))].map((reason) => (
        <li key={reason}>
          <span className="mr-1.5 font-medium text-danger">
            {gaps
              .filter((gap) => gap.reason === reason)
              .map(({ part }) => t(`names.${part}`))
              .join(t('separator'))}
          </span>
          {t(`gaps.${reason}`)}
        </li>
      ))}
    </ul>
  )
}
