'use client'

import { Reply, ShieldX } from 'lucide-react'
import { useFormatter, useTranslations } from 'next-intl'
import { type ReactElement, useCallback, useState } from 'react'
import { cn } from '@/components/ui/cn'
import { Skeleton } from '@/components/ui/skeleton'
import { useDuration } from '@/components/ui/time'
import { useOperation } from '@/lib/client/queries'
import { placeMarks, placeStretches } from './band-layout'

const MARK_PIXELS = 28
const STRETCHES = {
  plan: 'border-plan/25 bg-plan-soft text-plan hover:border-plan',
  act: 'border-act/25 bg-act-soft text-act hover:border-act',
}
// Handoffs stand above the band and violations below it, so that neither covers the other.
const MARKS = [
  { kind: 'handoff', total: 'handoffs', icon: Reply, colour: 'text-handoff', place: 'bottom-full flex-col' },
  {
    kind: 'violation',
    total: 'violations',
    icon: ShieldX,
    colour: 'text-violation',
    place: 'top-full flex-col-reverse',
  },
] as const

const percent = (fraction: number): string => `${fraction * 100}%`

/** Plan and Act over time. Each stretch and mark leads to its event. */
export function Band({ runId, onJump }: { runId: string; onJump: (seq: number) => void }): ReactElement {
  const t = useTranslations()
  const format = useFormatter()
  const duration = useDuration()
  const { data } = useOperation('getTapeOverview', { id: runId })
  const [pixels, setPixels] = useState(1000)
  const measure = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setPixels(element.clientWidth))
    observer.observe(element)
    return () => observer.disconnect()
  }, [])
  if (!data) return <Skeleton className="m-4 h-13" />

  const stretches = placeStretches(data.phases)
  const time = (value = ''): string =>
    format.dateTime(new Date(value), {
      month: 'short',
      day: 'numeric',
      hour: '2-digit',
      minute: '2-digit',
      hourCycle: 'h23',
    })
  const kinds = MARKS.map((look) => {
    const marks = data.marks.filter((mark) => mark.kind === look.kind && !mark.early_try)
    const count = marks.reduce((sum, mark) => sum + mark.count, 0)
    return { ...look, count, marks: placeMarks(marks, stretches, MARK_PIXELS / pixels) }
  }).filter(({ count }) => count > 0)
  const has = (kind: string): boolean => kinds.some((look) => look.kind === kind)

  return (
    <fieldset aria-label={t('tape.band.label')} className="min-w-0 px-4 pt-4 pb-3">
      <div ref={measure} className={cn('relative h-7', has('handoff') && 'mt-4', has('violation') && 'mb-7')}>
        {stretches.map(({ seq, phase, left, width, milliseconds, started_at }) => {
          const words = { phase: t(`common.phase.${phase}`), duration: duration(milliseconds) }
          const label = t('tape.band.stretch', { ...words, time: time(started_at) })
          return (
            <button
              key={seq}
              type="button"
              aria-label={label}
              title={label}
              onClick={() => onJump(seq)}
              style={{ left: percent(left), width: `max(2px, ${percent(width)} - 2px)` }}
              className={cn(
                '@container absolute inset-y-0 overflow-clip whitespace-nowrap rounded-md border text-xs',
                STRETCHES[phase],
              )}
            >
              <span className="@max-[2rem]:hidden font-medium">{words.phase}</span>
              <span className="@max-[6.5rem]:hidden ml-1.5 tabular-nums">{words.duration}</span>
            </button>
          )
        })}
        {kinds.flatMap(({ kind, marks, icon: Icon, colour, place }) =>
          marks.map(({ seq, left, count, timestamp }) => {
            const label = t(`tape.band.${kind}`, { count, time: time(timestamp) })
            return (
              <button
                key={seq}
                type="button"
                aria-label={label}
                title={label}
                onClick={() => onJump(seq)}
                style={{ left: percent(left) }}
                className={cn(
                  'group absolute flex size-6 -translate-x-1/2 items-center rounded-sm',
                  colour,
                  place,
                )}
              >
                <Icon aria-hidden className="size-4 shrink-0 transition-transform group-hover:scale-125" />
                <span className={cn('mt-px flex-1 bg-current', count > 1 ? 'w-1' : 'w-px')} />
              </button>
            )
          }),
        )}
      </div>
      <div className="mt-2 flex flex-wrap justify-between gap-x-3 gap-y-1 text-muted text-xs tabular-nums">
        <span>{time(stretches[0]?.started_at)}</span>
        <span className="flex gap-3 empty:hidden max-sm:order-1 max-sm:w-full">
          {kinds.map(({ total, count, icon: Icon, colour }) => (
            <span key={total} className="flex items-center gap-1">
              <Icon aria-hidden className={cn('size-3.5', colour)} />
              {t(`tape.band.${total}`, { count })}
            </span>
          ))}
        </span>
        <span>{time(stretches.at(-1)?.ended_at)}</span>
      </div>
    </fieldset>
  )
}
