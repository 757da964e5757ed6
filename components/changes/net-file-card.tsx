'use client'

import type { UseQueryResult } from '@tanstack/react-query'
import { MessageSquare, MessageSquarePlus } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { memo, type ReactElement, type ReactNode, useMemo, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import type { RequestOf } from '@/lib/contracts/operations'
import type { NetFileView } from '@/lib/contracts/resources/result'
import { CommentDialog } from './comment-dialog'
import { isAt, placesIn, useCommentDrafts } from './comment-drafts'
import type { DiffLayout } from './diff-layout'
import { FileFrame, foldedFor } from './file-frame'
import { AttributionBadges, EditBadges } from './labels'
import { estimatedHeight, Note, PatchView } from './patch-view'
import { WhenNear } from './when-near'

interface NetFileCardProps {
  /** The run, and the part of it that is shown. */
  range: RequestOf<'getNetChange'>
  file: NetFileView
  layout: DiffLayout
  open: boolean
  onToggle: (path: string, open: boolean) => void
}

interface NetDiffProps extends Pick<NetFileCardProps, 'range' | 'file' | 'layout'> {
  onComment: ((index: number) => void) | undefined
}

export function netFileStartsOpen(file: NetFileView): boolean {
  return !foldedFor(file.path, file) && (file.additions + file.deletions > 0 || file.drift)
}

/** The diff's id is part of what is asked for, so a diff is read again only when it has changed. */
function useNetPatch({
  range,
  file,
}: Pick<NetDiffProps, 'range' | 'file'>): UseQueryResult<{ patch: string | null }> {
  const request = { ...range, path: file.path, diff_id: file.diff_id ?? undefined }
  return useOperation('getNetPatch', request, { staleTime: 'static' })
}

function NetDiff(props: NetDiffProps): ReactNode {
  const { range, file, layout, onComment } = props
  const query = useNetPatch(props)
  const [drafts] = useCommentDrafts(range.id)
  const patch = query.data?.patch ?? null
  const places = useMemo(() => placesIn(patch ?? ''), [patch])
  if (!query.data) return query.error && <QueryFallback query={query} />

  const notes = drafts.flatMap((draft) => {
    const index = places.findIndex(
      (place) => draft.path === file.path && isAt(draft, place) && place.quote === draft.quote,
    )
    const content = (
      <button
        key={index}
        type="button"
        onClick={() => onComment?.(index)}
        className="wrap-anywhere m-1.5 flex gap-2 whitespace-pre-wrap rounded-md border bg-surface px-3 py-2 text-left font-sans text-ink text-sm shadow-card"
      >
        <MessageSquare aria-hidden className="mt-0.5 size-4 shrink-0 text-accent" />
        <Revealed text={draft.body} />
      </button>
    )
    return index < 0 ? [] : [{ line: draft.line, side: draft.side, content }]
  })
  const onLine = (line: number, side: 'old' | 'new'): void => {
    const index = places.findIndex((place) =>
      side === 'old' ? place.oldLine === line : isAt(place, { line, side }),
    )
    if (index >= 0) onComment?.(index)
  }
  return <PatchView patch={patch} layout={layout} notes={notes} onLine={onComment && onLine} />
}

function Commenting(
  props: Pick<NetDiffProps, 'range' | 'file'> & { first: number | 'changed'; onClose: () => void },
): ReactNode {
  const patch = useNetPatch(props).data?.patch
  // The lines stay as they were while someone is writing, whatever the agent changes meanwhile.
  const [places, setPositions] = useState<ReturnType<typeof placesIn> | null>(null)
  if (!places && patch) setPositions(placesIn(patch))
  if (!places?.length) return null
  const first = props.first === 'changed' ? places.findIndex(({ sign }) => sign !== ' ') : props.first
  return (
    <CommentDialog
      runId={props.range.id}
      path={props.file.path}
      places={places}
      first={first}
      onClose={props.onClose}
    />
  )
}

export const NetFileCard = memo(function NetFileCard(props: NetFileCardProps): ReactElement {
  const { range, file, layout, open, onToggle } = props
  const t = useTranslations('changes')
  const [commenting, setCommenting] = useState<number | 'changed' | null>(null)
  const hasLines = file.diff_id !== null && file.additions + file.deletions > 0
  const canComment = useCan('review') && hasLines && file.omitted !== 'interleaved'
  const folded = foldedFor(file.path, file)
  const commentLabel = t('comments.onFile', { path: file.path })
  return (
    <FileFrame
      {...{ open, onToggle }}
      path={file.path}
      oldPath={file.old_path}
      counts={[file]}
      hasOpenDrift={file.drift}
      badges={
        <>
          {file.drift && <AttributionBadges of={{ attribution: 'drift', resolution: null }} />}
          <EditBadges status={file.status} edits={[file]} />
          {folded && <Badge>{t(folded)}</Badge>}
        </>
      }
      action={
        canComment && (
          <Button
            variant="ghost"
            size="icon"
            className="m-0.5 -ml-1.5"
            aria-label={commentLabel}
            title={commentLabel}
            onClick={() => setCommenting('changed')}
          >
            <MessageSquarePlus aria-hidden />
          </Button>
        )
      }
    >
      {file.drift && <p className="border-b px-3 py-2 text-xs">{t('explained.drift')}</p>}
      {file.omitted === 'interleaved' && <p className="border-b px-3 py-2 text-xs">{t('interleaved')}</p>}
      {file.diff_id === null ? (
        <Note>
          {t(`noDiff.${file.omitted === 'secret' || file.omitted === 'binary' ? file.omitted : 'notInSum'}`)}
        </Note>
      ) : (
        <div className="isolate">
          <WhenNear estimate={estimatedHeight(file)}>
            <NetDiff {...{ range, file, layout }} onComment={canComment ? setCommenting : undefined} />
          </WhenNear>
        </div>
      )}
      {commenting !== null && (
        <Commenting {...{ range, file }} first={commenting} onClose={() => setCommenting(null)} />
      )}
    </FileFrame>
  )
})
