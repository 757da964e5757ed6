import { useTranslations } from 'next-intl'
import { useRef, useState } from 'react'
import { toast } from '@/components/ui/toast'
import { useAction } from '@/lib/client/use-action'
import { useDraft } from '@/lib/client/use-draft'
import type { Run } from '@/lib/contracts/resources/run'
import { act, review, revoke } from '@/lib/transport/actions/runs'
import { useDrafts } from '../comments/use-drafts'
import type { Grant } from './use-grant'

export type Verdict = 'act' | 'comment' | 'request_changes' | 'stop'

export interface Verdicts {
  note: string
  setNote: (note: string) => void
  draftCount: number
  hasWords: boolean
  pending: Verdict | null
  error: string | null
  /** Settles once the server has answered and the page shows the outcome. */
  give: (verdict: Verdict) => Promise<void>
}

/** The note goes with whichever button is pressed, and so do the drafts, except with Stop. */
export function useVerdicts(
  run: Run,
  revision: number,
  grant: Grant,
  followUps: boolean | undefined,
): Verdicts {
  const t = useTranslations('plan.bar')
  const [note, setNote] = useDraft(`note:${run.id}`, '')
  const drafts = useDrafts(run.id)
  const comments = drafts.all
    .filter(({ body }) => body.trim() !== '')
    .map(({ id: _id, ...comment }) => comment)
  const sent = useRef({ note, drafts: drafts.all })
  const [pending, setPending] = useState<Verdict | null>(null)
  const [error, setError] = useState<string | null>(null)

  /** Forgets only what was sent: whatever was typed meanwhile stays. */
  function confirmed(verdict: Verdict): void {
    if (verdict !== 'stop') drafts.forget(sent.current.drafts)
    const sentNote = sent.current.note
    setNote((current) => (current.startsWith(sentNote) ? current.slice(sentNote.length) : current))
    toast.success(t(`done.${verdict}`, { revision }))
  }

  const approve = useAction(act, { onSuccess: () => confirmed('act'), onError: setError })
  const stop = useAction(revoke, { onSuccess: () => confirmed('stop'), onError: setError })
  const submit = useAction(review, {
    onSuccess: (_run, { verdict }) => confirmed(verdict),
    onError: setError,
  })

  function send(verdict: Verdict): Promise<unknown> {
    const { id } = run
    if (verdict === 'stop') return stop.mutateAsync({ id, reason: note })
    if (verdict !== 'act') return submit.mutateAsync({ id, revision, verdict, body: note, comments })
    const files = grant.isUnedited ? null : grant.files
    return approve
      .mutateAsync({ id, revision, note, comments, files, follow_ups: followUps })
      .then(grant.forget)
  }

  async function give(verdict: Verdict): Promise<void> {
    sent.current = { note, drafts: drafts.all }
    setError(null)
    setPending(verdict)
    await send(verdict).finally(() => setPending(null))
  }

  const hasWords = comments.length > 0 || note.trim() !== ''
  return { note, setNote, draftCount: comments.length, hasWords, pending, error, give }
}
