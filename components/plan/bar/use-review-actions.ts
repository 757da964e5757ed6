import { useTranslations } from 'next-intl'
import { type ReactNode, useRef, useState } from 'react'
import { toast } from '@/components/ui/toast'
import { useAction } from '@/lib/client/use-action'
import { useDraft } from '@/lib/client/use-draft'
import type { Revision } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'
import { act, review, revoke } from '@/lib/transport/actions/runs'
import { useDrafts } from '../comments/use-drafts'
import { useAnswers } from '../questions/use-answers'
import type { Grant } from './use-grant'

export type ReviewAction = 'act' | 'comment' | 'request_changes' | 'stop'

export interface ReviewActions {
  note: string
  setNote: (note: string) => void
  draftCount: number
  hasWords: boolean
  pending: ReviewAction | null
  error: ReactNode
  /** Settles once the server has answered and the page shows the outcome. */
  give: (verdict: ReviewAction) => Promise<void>
}

/** The note, the draft comments and the answers go with whichever button is pressed, except Stop. */
export function useReviewActions(
  run: Run,
  onScreen: Revision,
  grant: Grant,
  followUps: boolean | undefined,
): ReviewActions {
  const t = useTranslations('plan.bar')
  const approvals = useTranslations('approvals')
  const { revision } = onScreen
  const answering = useAnswers(run.id, onScreen)
  const answers = answering.unsent
  const [note, setNote] = useDraft(`note:${run.id}`, '')
  const drafts = useDrafts(run.id)
  const comments = drafts.all
    .filter(({ body }) => body.trim() !== '')
    .map(({ id: _id, ...comment }) => comment)
  const sent = useRef({ note, drafts: drafts.all, answers })
  const [pending, setPending] = useState<ReviewAction | null>(null)
  const [error, setError] = useState<ReactNode>(null)

  /** Forgets only what was sent: whatever was typed meanwhile stays. */
  function confirmed(verdict: ReviewAction, needsOthers = false): void {
    toast.success(needsOthers ? approvals('recorded') : t(`done.${verdict}`, { revision }))
    if (verdict === 'stop') return
    if (verdict === 'act' && !needsOthers) grant.forget()
    drafts.forget(sent.current.drafts)
    answering.forget(sent.current.answers)
    const sentNote = sent.current.note
    setNote((current) => (current.startsWith(sentNote) ? current.slice(sentNote.length) : current))
  }

  const keyScope = run.last_act?.id
  const approve = useAction(act, {
    keyScope,
    onSuccess: (after) => confirmed('act', after.approval_count > 0),
    onError: setError,
  })
  const stop = useAction(revoke, { keyScope, onSuccess: () => confirmed('stop'), onError: setError })
  const submit = useAction(review, {
    onSuccess: (_run, { verdict }) => confirmed(verdict),
    onError: setError,
  })

  function send(verdict: ReviewAction): Promise<unknown> {
    const { id } = run
    if (verdict === 'stop') return stop.mutateAsync({ id })
    if (verdict !== 'act') return submit.mutateAsync({ id, revision, verdict, body: note, comments, answers })
    const { files, except } = grant
    return approve.mutateAsync({
      id,
      revision,
      note,
      comments,
      answers,
      files,
      except,
      follow_ups: followUps,
    })
  }

  async function give(verdict: ReviewAction): Promise<void> {
    sent.current = { note, drafts: drafts.all, answers }
    setError(null)
    setPending(verdict)
    await send(verdict).finally(() => setPending(null))
  }

  const hasWords = comments.length + answers.length > 0 || note.trim() !== ''
  return { note, setNote, draftCount: comments.length, hasWords, pending, error, give }
}
