'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, type ReactNode, useMemo, useState } from 'react'
import { Select } from '@/components/ui/field'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'
import { ChangesFrame } from './changes-frame'
import { Comparison } from './comparison'
import { LineCounts } from './labels'
import { NetFileCard, netFileStartsOpen } from './net-file-card'
import { ReviewBar } from './review-bar'

const WHOLE = 'whole'
const SINCE_REVIEW = 'new'

/** What the run changed in all, or under one Act, or since the reader's last review. */
export function NetChangePanel({ run, viewSwitch }: { run: Run; viewSwitch: ReactNode }): ReactElement {
  const t = useTranslations('changes')
  const canReview = useCan('review')
  const [choice, setChoice] = useState(WHOLE)
  const whole = useOperation('getNetChange', { id: run.id }).data
  const reviewed = whole?.reviewed_seq ?? null
  const since = choice === SINCE_REVIEW ? (reviewed ?? 0) : undefined
  const range = useMemo(() => {
    if (since !== undefined) return { id: run.id, since }
    return choice === WHOLE ? { id: run.id } : { id: run.id, act: choice }
  }, [run.id, choice, since])
  const query = useOperation('getNetChange', range)
  const net = query.data

  const acts =
    whole && whole.act_count > 1 ? Array.from({ length: whole.act_count }, (_, index) => index + 1) : []
  const narrowing = (acts.length > 0 || reviewed !== null) && (
    <div className="max-sm:basis-full">
      <Select
        aria-label={t('range.label')}
        value={choice}
        onChange={(event) => setChoice(event.target.value)}
      >
        <option value={WHOLE}>{t('range.whole')}</option>
        {reviewed !== null && <option value={SINCE_REVIEW}>{t('range.sinceReview')}</option>}
        {acts.map((number) => (
          <option key={number} value={number}>
            {t('range.act', { number })}
          </option>
        ))}
      </Select>
    </div>
  )
  const emptiness = (): { title: string; description?: string } => {
    if (choice === SINCE_REVIEW) return { title: t('empty.nothingNew') }
    if (run.change_count > 0) return { title: t('empty.noNet'), description: t('empty.noNetDescription') }
    return {
      title: t('empty.title'),
      description: t(run.allows_diff ? 'empty.description' : 'empty.noDiffs'),
    }
  }
  const summary = net && (
    <>
      <span className="mr-2">{t('files', { count: net.files.length })}</span>
      <LineCounts edits={[net]} />
    </>
  )
  return (
    <ChangesFrame {...{ summary, viewSwitch, narrowing }} hasFiles={Boolean(net?.files.length)}>
      {({ search, layout, isOpen, onToggle }) =>
        net ? (
          <>
            <Comparison
              {...{ search, files: net.files, empty: emptiness() }}
              untouched={choice === SINCE_REVIEW ? [] : net.untouched}
              pathsOf={(file) => [file.path, file.old_path]}
              isPlanned={(file) => !file.drift}
            >
              {(file) => (
                <NetFileCard
                  key={file.path}
                  {...{ range, file, layout, onToggle }}
                  open={isOpen(file.path, netFileStartsOpen(file))}
                />
              )}
            </Comparison>
            {canReview && <ReviewBar run={run} net={net} />}
          </>
        ) : (
          <QueryFallback query={query} lines={6} />
        )
      }
    </ChangesFrame>
  )
}
