import { ChevronUp, TriangleAlert } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useMemo } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import type { PathRow } from './grant'
import { FlagBadge, type FlagOf } from './path-flag'

/** About two lines of the bar. */
const SHOWN_CHARACTERS = 150
const CHIP_CHARACTERS = 4
const FLAG_CHARACTERS = 11

interface PathSummaryProps {
  rows: PathRow[]
  flagOf: FlagOf
  open: boolean
  onToggle: () => void
}

export function PathSummary({ rows, flagOf, open, onToggle }: PathSummaryProps): ReactElement {
  const t = useTranslations('plan.paths')
  const granted = useMemo(
    () => rows.filter((row) => row.granted).map((row) => ({ ...row, flag: flagOf(row.path) })),
    [rows, flagOf],
  )
  const flagged = granted.filter(({ flag }) => flag)
  const companionCount = granted.filter(({ flag, manifest }) => manifest && !flag).length
  const named = [...flagged, ...granted.filter(({ flag, manifest }) => !flag && !manifest)]
  const isEdited = rows.some((row) => row.granted !== row.requested || (row.wasRemoved && !row.granted))
  let room = SHOWN_CHARACTERS
  const shown = named.filter((row, index) => {
    room -= row.path.length + CHIP_CHARACTERS + (row.flag ? FLAG_CHARACTERS : 0)
    return index === 0 || room >= 0
  })

  return (
    <div className="flex min-w-0 @xl:basis-full items-start gap-2 @max-xl:flex-1">
      <Button
        size="sm"
        aria-expanded={open}
        onClick={onToggle}
        className="relative @max-xl:pointer-coarse:h-10 gap-1"
      >
        {t('count', { count: named.length })}
        {companionCount > 0 && (
          <span title={t('companions', { count: companionCount })} className="font-normal text-muted">
            +{companionCount}
          </span>
        )}
        {isEdited && (
          <span
            title={t('edited')}
            className="absolute -top-1 -right-1 size-2.5 rounded-full bg-accent-solid"
          >
            <span className="sr-only">{t('edited')}</span>
          </span>
        )}
        {flagged.length > 0 && (
          <Badge tone="warning">
            <TriangleAlert aria-hidden />
            <span aria-hidden>{flagged.length}</span>
            <span className="sr-only">{t('flagged', { count: flagged.length })}</span>
          </Badge>
        )}
        <ChevronUp aria-hidden className={cn('text-muted', open && 'rotate-180')} />
      </Button>
      {!open && granted.length > 0 && (
        <ul
          aria-label={t('title')}
          className="flex @max-xl:hidden min-w-0 flex-wrap items-center gap-1 self-center text-xs"
        >
          {shown.map(({ path, flag }) => (
            <li
              key={path}
              className="flex h-6 min-w-0 items-center gap-1.5 rounded-md bg-subtle pl-1.5 pr-1.5 font-mono has-[svg]:pr-0.5"
            >
              <span className="truncate">
                <Revealed text={path} />
              </span>
              <FlagBadge flag={flag} />
            </li>
          ))}
          {named.length > shown.length && (
            <li className="shrink-0 text-muted">{t('more', { count: named.length - shown.length })}</li>
          )}
        </ul>
      )}
    </div>
  )
}
