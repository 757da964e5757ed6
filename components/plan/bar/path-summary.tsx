import { ChevronUp, TriangleAlert } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useMemo } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import type { PathRow } from './grant'
import { FlagBadge, type FlagOf } from './path-flag'

/** About one line of the bar. */
const SHOWN_CHARACTERS = 84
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
  let room = SHOWN_CHARACTERS
  const shown = [...flagged, ...granted.filter(({ flag, manifest }) => !flag && !manifest)].filter(
    (row, index) => {
      room -= row.path.length + CHIP_CHARACTERS + (row.flag ? FLAG_CHARACTERS : 0)
      return index === 0 || room >= 0
    },
  )

  return (
    <div className="flex min-w-0 @xl:basis-full items-center gap-2 @max-xl:flex-1">
      <Button size="sm" aria-expanded={open} onClick={onToggle} className="@max-xl:pointer-coarse:h-10">
        {t('count', { count: granted.length })}
        {rows.some((row) => row.granted !== row.requested) && (
          <span className="@max-xl:sr-only font-normal text-muted">{t('edited')}</span>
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
        <ul aria-label={t('title')} className="flex @max-xl:hidden min-w-0 items-center gap-1.5 text-xs">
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
          {granted.length > shown.length && (
            <li className="shrink-0 text-muted">{t('more', { count: granted.length - shown.length })}</li>
          )}
        </ul>
      )}
    </div>
  )
}
