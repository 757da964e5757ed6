'use client'

import { Trash2 } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, type ReactNode, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Button } from '@/components/ui/button'
import { FormDialog } from '@/components/ui/form-dialog'
import { toast } from '@/components/ui/toast'
import { reviewChanges } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'
import type { NetChange } from '@/lib/contracts/resources/result'
import type { Run } from '@/lib/contracts/resources/run'
import { useCommentDrafts } from './comment-drafts'

function SendDialog({ run, seq, onClose }: { run: Run; seq: number; onClose: () => void }): ReactElement {
  const t = useTranslations('changes.comments')
  const [drafts, setDrafts] = useCommentDrafts(run.id)
  const action = useAction(reviewChanges, {
    onSuccess: (_run, { comments = [] }) => {
      const sent = new Set(comments.map((comment) => JSON.stringify(comment)))
      setDrafts((current) => current.filter((draft) => !sent.has(JSON.stringify(draft))))
      toast.success(t('sent', { count: comments.length }))
      onClose()
    },
  })
  return (
    <FormDialog
      title={t('confirm', { count: drafts.length })}
      description={t(run.follow_ups_until ? 'withFollowUps' : 'withoutFollowUps')}
      submitLabel={t('send')}
      disabled={drafts.length === 0}
      action={action}
      onSubmit={() => action.mutate({ id: run.id, seen_seq: seq, comments: drafts })}
      onClose={onClose}
    >
      <ul className="max-h-[45dvh] divide-y overflow-y-auto rounded-md border empty:hidden">
        {drafts.map((draft) => (
          <li key={JSON.stringify(draft)} className="flex items-start gap-2 py-2 pr-1 pl-3">
            <div className="wrap-anywhere min-w-0 flex-1 space-y-1">
              <p className="font-mono text-muted text-xs">
                <Revealed text={`${draft.path}:${draft.line}`} />
              </p>
              <p className="line-clamp-2 border-l-2 pl-2 font-mono text-xs">
                <Revealed text={draft.quote} />
              </p>
              <p className="whitespace-pre-wrap">
                <Revealed text={draft.body} />
              </p>
            </div>
            <Button
              variant="ghost"
              size="icon"
              aria-label={t('remove')}
              title={t('remove')}
              onClick={() => setDrafts(drafts.filter((each) => each !== draft))}
            >
              <Trash2 aria-hidden />
            </Button>
          </li>
        ))}
      </ul>
    </FormDialog>
  )
}

/** Ends a review of the changes: with the comments on their lines, or with none. */
export function ReviewBar({ run, net }: { run: Run; net: NetChange }): ReactNode {
  const t = useTranslations('changes.comments')
  const [drafts] = useCommentDrafts(run.id)
  const [sendingAt, setSendingAt] = useState<number | null>(null)
  const mark = useAction(reviewChanges, { onError: (message) => toast.error(message) })
  const hasDrafts = drafts.length > 0
  if (net.files.length === 0 && !hasDrafts && sendingAt === null) return null
  return (
    <div
      className={`flex flex-wrap items-center justify-between gap-x-4 gap-y-2 rounded-b-lg border-t bg-surface px-4 py-2.5 ${hasDrafts ? 'sticky bottom-0 z-20' : ''}`}
    >
      <p className="min-w-0 flex-1 basis-40 text-muted text-xs">
        {hasDrafts ? t('unsent', { count: drafts.length }) : t('hint')}
      </p>
      {hasDrafts ? (
        <Button variant="primary" onClick={() => setSendingAt(net.seq)}>
          {t('review')}
        </Button>
      ) : (
        <Button
          disabled={net.reviewed_seq === net.seq}
          pending={mark.isPending}
          onClick={() => mark.mutate({ id: run.id, seen_seq: net.seq })}
        >
          {t(net.reviewed_seq === net.seq ? 'reviewed' : 'markReviewed')}
        </Button>
      )}
      {sendingAt !== null && <SendDialog run={run} seq={sendingAt} onClose={() => setSendingAt(null)} />}
    </div>
  )
}
