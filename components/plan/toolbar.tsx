'use client'

import { ArrowRight, GitCompareArrows, Pencil } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { CopyButton } from '@/components/ui/copy-button'
import { Select } from '@/components/ui/field'
import { useMediaQuery } from '@/lib/client/use-media-query'
import type { Run } from '@/lib/contracts/resources/run'
import { settledAct } from './bar/readiness'
import { useActs, useEarlierAct } from './use-revision'

export interface PlanView {
  revision: number
  /** The revision that it is compared with, if any. */
  from: number | null
}

interface ToolbarProps {
  run: Run
  view: PlanView
  markdown: string | undefined
  onView: (view: PlanView) => void
  /** Left out for someone who may not edit the plan. */
  onEdit?: (() => void) | undefined
}

export function Toolbar({ run, view, markdown, onView, onEdit }: ToolbarProps): ReactElement {
  const t = useTranslations('plan')
  const acts = useActs(run)
  const earlierAct = useEarlierAct(run, view.revision)
  const isWide = useMediaQuery('(min-width: 40rem)')
  const newest = run.plan?.revision ?? 0
  const { revision, from } = view
  const usualBase = earlierAct?.revision ?? (revision > 1 ? revision - 1 : newest)

  const options = Array.from({ length: newest }, (_, index) => newest - index).map((number) => (
    <option key={number} value={number}>
      {t(
        `${from === null || isWide ? 'revisionNames' : 'shortRevisionNames'}.${acts.some((act) => act.revision === number) ? 'approved' : 'other'}`,
        { revision: number },
      )}
    </option>
  ))

  // Once there is a receipt, the tabs fill a phone's row.
  const hasOwnRow = newest > 1 || run.last_act !== null
  // It sits in the row of tabs wherever it fits, so that the plan starts higher.
  return (
    <div
      className={cn(
        'top-0 right-0 flex items-center justify-end gap-2',
        hasOwnRow ? 'max-lg:pb-3 lg:absolute xl:right-93' : 'absolute h-10 xl:right-93',
        hasOwnRow && run.phase === 'plan' && 'max-sm:pt-3',
      )}
    >
      {from !== null && (
        <>
          <Select
            className="min-w-0 max-sm:flex-1"
            aria-label={t('compare.from')}
            value={from}
            onChange={(event) => onView({ revision, from: Number(event.target.value) })}
          >
            {options}
          </Select>
          <ArrowRight aria-hidden className="size-4 shrink-0 text-muted" />
        </>
      )}
      {newest > 1 && (
        <>
          <Select
            className="min-w-0 max-sm:flex-1"
            aria-label={t('revisionOnScreen')}
            value={revision}
            onChange={(event) => onView({ revision: Number(event.target.value), from })}
          >
            {options}
          </Select>
          <Button
            aria-pressed={from !== null}
            onClick={() => onView({ revision, from: from === null ? usualBase : null })}
            className="aria-pressed:border-accent aria-pressed:text-accent"
          >
            <GitCompareArrows aria-hidden />
            <span className={cn(from !== null && 'max-sm:sr-only')}>{t('compare.toggle')}</span>
          </Button>
        </>
      )}
      {onEdit && from === null && revision === newest && !settledAct(run) && (
        <Button
          variant="ghost"
          size={isWide ? 'sm' : 'icon'}
          aria-label={t('edit.title')}
          title={t('edit.title')}
          onClick={onEdit}
        >
          <Pencil aria-hidden />
          {isWide && t('edit.open')}
        </Button>
      )}
      {markdown !== undefined && from === null && (
        <CopyButton text={markdown} label={t('copy')} showLabel={newest === 1 && isWide} />
      )}
    </div>
  )
}
