'use client'

import { FilePenLine, GitCommitHorizontal } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { memo, type ReactElement, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { TapeLink } from '@/components/tape/tape-link'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import type { Change, ChangedFile, FileEdit } from '@/lib/contracts/resources/change'
import type { DiffLayout } from './diff-layout'
import { EditDiff } from './edit-diff'
import { FileFrame, foldedFor } from './file-frame'
import { AttributionBadges, countLines, EditBadges } from './labels'

const SHOWN_EDITS = 10

function whyFolded(file: ChangedFile): ReturnType<typeof foldedFor> {
  return foldedFor(file.path, countLines(file.edits.slice(-SHOWN_EDITS)))
}

export function startsOpen(file: ChangedFile): boolean {
  const hasLines = file.edits.some((edit) => !edit.binary && !edit.same_content)
  return !whyFolded(file) && (hasLines || file.attribution !== 'permitted')
}

function Origin({ change, edit }: { change: Change; edit?: FileEdit }): ReactElement {
  const t = useTranslations('changes')
  const Icon = change.commit ? GitCommitHorizontal : FilePenLine
  return (
    <div className="flex items-start gap-2 border-b px-3 py-1.5 text-muted text-xs/5">
      <Icon aria-hidden className="mx-px mt-0.75 size-3.5 shrink-0" />
      <span className="flex min-w-0 flex-1 flex-wrap gap-x-2">
        {change.source !== 'executor' && <span>{t(`source.${change.source}`)}</span>}
        {change.commit && <code>{change.commit.slice(0, 7)}</code>}
        <span className="wrap-anywhere text-ink empty:hidden">
          <Revealed text={change.subject ?? ''} />
        </span>
        {edit && <AttributionBadges of={edit} />}
        {edit && <EditBadges status={edit.status} edits={[edit]} />}
      </span>
      <TapeLink to={{ event: change.seq }} className="link">
        {t('onTape', { seq: String(change.seq) })}
      </TapeLink>
    </div>
  )
}

interface FileCardProps {
  runId: string
  file: ChangedFile
  changes: ReadonlyMap<string, Change>
  layout: DiffLayout
  open: boolean
  onToggle: (path: string, open: boolean) => void
}

export const FileCard = memo(function FileCard(props: FileCardProps): ReactElement {
  const { runId, file, changes, layout, open, onToggle } = props
  const t = useTranslations('changes')
  const [skipped, setSkipped] = useState(Math.max(0, file.edits.length - SHOWN_EDITS))
  const folded = whyFolded(file)
  const several = file.edits.length > 1
  return (
    <FileFrame
      {...{ open, onToggle }}
      path={file.path}
      oldPath={file.edits.find((edit) => edit.old_path)?.old_path}
      counts={file.edits}
      hasOpenDrift={file.attribution === 'drift' && !file.resolution}
      badges={
        <>
          <AttributionBadges of={file} claimedBy={file.claimed_by} />
          <EditBadges status={file.status} edits={file.edits} />
          {folded && <Badge>{t(folded)}</Badge>}
          {several && <Badge>{t('edits', { count: file.edits.length })}</Badge>}
        </>
      }
    >
      {file.attribution !== 'permitted' && (
        <p className="border-b px-3 py-2 text-xs">{t(`explained.${file.attribution}`)}</p>
      )}
      {skipped > 0 && (
        <Button variant="ghost" size="sm" className="m-1" onClick={() => setSkipped(0)}>
          {t('earlier', { count: skipped })}
        </Button>
      )}
      {file.edits.slice(skipped).map((edit, index) => {
        const change = changes.get(edit.change_id)
        return (
          <div key={edit.change_id} className={cn('isolate', index + skipped > 0 && 'border-t')}>
            {change && <Origin change={change} edit={several ? edit : undefined} />}
            <EditDiff runId={runId} path={file.path} edit={edit} layout={layout} />
          </div>
        )
      })}
    </FileFrame>
  )
})
