'use client'

import { MessageSquarePlus, PenLine } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type MouseEvent, type ReactElement, useId, useRef, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { useOfferActButton } from '@/components/run/act-button'
import { useRevisionOnScreen } from '@/components/run/revision-on-screen'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { cn } from '@/components/ui/cn'
import { deferred } from '@/components/ui/deferred'
import { useHydrated } from '@/lib/client/use-hydrated'
import { useCan } from '@/lib/client/viewer'
import type { Revision } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'
import type { Picker } from '../comments/use-picker'
import { ActButton } from './act-button'
import { Note } from './note'
import { Gaps, Parts } from './parts'
import { useFlagOf } from './path-flag'
import { PathNotes } from './path-notes'
import { PathSummary } from './path-summary'
import { obstacleTo, remarkOn, settledAct } from './readiness'
import { Approved, NewerRevision, NewerThanRead } from './status'
import { Terms, useTerms } from './terms'
import { useGrant } from './use-grant'
import { type ReviewAction, useReviewActions } from './use-review-actions'
import { useWasDisplayed } from './use-was-displayed'

const PathEditor = deferred(() => import('./path-editor'))
const Approvals = deferred(() => import('./approvals'))

interface ActBarProps {
  run: Run
  revision: Revision
  /** True while something that the reviewer must see is not yet on the page. */
  loading?: boolean
  /** True while another tab of the page covers the plan. */
  isHidden?: boolean
  /** True while the text is compared with a revision that the reader does not know. */
  isOnlyCompared?: boolean
  picker?: Picker
  onGo?: (line: number) => void
  onRead: (revision: number) => void
  onCompare?: (revision: number, from: number) => void
}

export function ActBar({
  run,
  revision,
  loading,
  isHidden = false,
  isOnlyCompared = false,
  picker,
  onGo,
  onRead,
  onCompare,
}: ActBarProps): ReactElement {
  const t = useTranslations('plan')
  const canReview = useCan('review')
  const statusId = useId()
  const status = useRef<HTMLParagraphElement>(null)
  const [drawer, setDrawer] = useState<'paths' | 'note' | null>(null)
  const grant = useGrant(run, revision)
  const flagOf = useFlagOf(run.id, run.verdict === 'approved' ? undefined : revision.guessed_files)
  const terms = useTerms(run)
  const actions = useReviewActions(run, revision, grant, terms.followUps)
  const act = settledAct(run)

  const newest = run.plan?.revision ?? 0
  const isNewest = revision.revision === newest
  const { lastRead } = useRevisionOnScreen()
  // The reviewer's own edits and drafts are known only in the browser.
  const isLoaded = useHydrated() && !loading && terms.isKnown && grant.isKnown
  const wasDisplayed = useWasDisplayed(
    run.id,
    revision.revision,
    grant,
    isLoaded && !isHidden && !isOnlyCompared,
  )
  const unread = isHidden ? 'unread' : 'only_compared'
  const unseen = isLoaded ? (wasDisplayed ? null : unread) : 'loading'
  const obstacle = canReview ? (obstacleTo(run, revision, grant.files) ?? unseen) : 'viewer'
  const [triedToAct, setTriedToAct] = useState(false)
  const hasUnaddedPath = grant.typed.trim() !== ''
  const error = triedToAct && hasUnaddedPath ? t('obstacles.unadded_path') : actions.error
  const { draftCount } = actions
  const remark = remarkOn(run)
  // With nothing else to say, the drafts take the remark's place, and the bar does not grow.
  const draftsGoWithAct = draftCount > 0 && !obstacle && remark === 'ready'
  const outlook = draftsGoWithAct ? t('bar.drafts', { count: draftCount }) : t(`remarks.${remark}`)

  useOfferActButton(() => {
    const reason = obstacle ?? (hasUnaddedPath && 'unadded_path')
    return reason ? Promise.reject(new Error(t(`obstacles.${reason}`))) : actions.give('act')
  })

  function toggle(name: 'paths' | 'note'): void {
    setDrawer(drawer === name ? null : name)
  }

  function press(verdict: ReviewAction, event?: MouseEvent): void {
    // The second half of a double click may land on a button that has only just appeared.
    if (event && event.detail > 1) return
    setTriedToAct(verdict === 'act' && hasUnaddedPath)
    if (verdict === 'act' && hasUnaddedPath) {
      setDrawer('paths')
      return
    }
    status.current?.focus({ preventScroll: true })
    actions.give(verdict).then(
      () => setDrawer(null),
      // The bar shows the refusal.
      () => null,
    )
  }

  return (
    <section
      aria-label={t('bar.title')}
      className="sticky bottom-0 z-10 space-y-2 rounded-b-[inherit] border-t bg-surface px-4 pt-2 pb-3 shadow-[0_-8px_16px_-12px_#14151a40]"
    >
      {!isNewest && (
        <NewerRevision
          newest={newest}
          onRead={() => onRead(newest)}
          onCompare={onCompare && (() => onCompare(newest, revision.revision))}
        />
      )}
      {isNewest && lastRead !== null && !isHidden && (
        <NewerThanRead lastRead={lastRead} onCompare={onCompare && (() => onCompare(newest, lastRead))} />
      )}

      {isNewest && run.approvals && <Approvals status={run.approvals} shown={grant.files} />}
      {drawer === 'paths' && <PathEditor grant={grant} flagOf={flagOf} canEdit={canReview && !act} />}

      <div className="flex flex-wrap items-center justify-between gap-x-4">
        <p
          ref={status}
          id={statusId}
          tabIndex={-1}
          className="min-w-0 py-0.5 text-muted text-xs outline-none"
        >
          {act ? (
            <Approved act={act} />
          ) : (
            <>
              <span className="mr-1.5 font-semibold text-ink text-sm">
                {t('revision', { revision: revision.revision })}
              </span>{' '}
              {revision.edit_of !== null && (
                <Revealed text={`${t('edit.by', { name: revision.submitted_by })} `} />
              )}
              {obstacle ? t(`obstacles.${obstacle}`) : outlook}
            </>
          )}
        </p>
        <Parts
          gaps={revision.gaps}
          locations={revision.locations}
          onGo={onGo}
          className={cn(act && '@max-xl:hidden')}
        />
      </div>
      {revision.gaps.length > 0 && <Gaps gaps={revision.gaps} />}
      <p role="status" className="text-accent text-xs empty:sr-only">
        {picker?.active
          ? t('comments.picking')
          : draftCount > 0 && !draftsGoWithAct && t('bar.unsent', { count: draftCount })}
      </p>
      {drawer !== 'paths' && <PathNotes grant={grant} markdown={revision.markdown} isActing={act !== null} />}
      {error && (
        <Callout role="alert" tone="danger" className="py-2">
          {error}
        </Callout>
      )}
      <div className="flex flex-wrap items-end justify-end gap-2">
        <PathSummary
          rows={grant.rows}
          flagOf={flagOf}
          open={drawer === 'paths'}
          onToggle={() => toggle('paths')}
        />
        {canReview && picker && (
          <Button
            size="icon"
            aria-label={t('comments.pick')}
            title={t('comments.pickHint')}
            aria-pressed={picker.active}
            onClick={picker.active ? picker.stop : picker.start}
            className={cn('aria-pressed:border-accent aria-pressed:text-accent', act && '@max-xl:hidden')}
          >
            <MessageSquarePlus aria-hidden />
          </Button>
        )}
        {canReview && (
          <>
            <Button
              size="icon"
              aria-label={t('bar.write')}
              aria-expanded={drawer === 'note'}
              onClick={() => toggle('note')}
              className="relative @xl:hidden aria-expanded:border-accent aria-expanded:text-accent"
            >
              <PenLine aria-hidden />
              {actions.hasWords && (
                <span className="absolute -top-1 -right-1 size-2.5 rounded-full bg-accent-solid" />
              )}
            </Button>
            <Note actions={actions} open={drawer === 'note'} isNewest={isNewest} onPress={press} />
          </>
        )}
        <ActButton
          run={run}
          statusId={statusId}
          isPossible={obstacle === null}
          pending={actions.pending}
          onPress={press}
        />
      </div>
      <Terms terms={terms} act={act} canChoose={canReview} />
    </section>
  )
}
