'use client'

import { ChevronRight, FilePenLine, GitCommitHorizontal } from 'lucide-react'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import { memo, type ReactElement, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import type { Change, ChangedFile, FileEdit } from '@/lib/contracts/resources/change'
import { isLockFile } from '@/lib/domain/paths/companions'
import type { DiffLayout } from './diff-layout'
import { EditDiff } from './edit-diff'
import { AttributionBadges, countLines, EditBadges, LineCounts } from './labels'

const LONG_DIFF_LINES = 800
const SHOWN_EDITS = 10

/** Why a file with lines to show starts folded, if it does. */
function foldedFor(file: ChangedFile): 'lockFile' | 'longDiff' | null {
  if (isLockFile(file.path)) return 'lockFile'
  const { additions, deletions } = countLines(file.edits.slice(-SHOWN_EDITS))
  return additions + deletions > LONG_DIFF_LINES ? 'longDiff' : null
}

export function startsOpen(file: ChangedFile): boolean {
  const hasLines = file.edits.some((edit) => !edit.binary && !edit.same_content)
  return !foldedFor(file) && (hasLines || file.attribution !== 'permitted')
}

function FilePath({ file }: { file: ChangedFile }): ReactElement {
  const t = useTranslations('changes')
  const nameStart = file.path.lastIndexOf('/') + 1
  const oldPath = file.edits.find((edit) => edit.old_path)?.old_path
  return (
    <span className="wrap-anywhere min-w-0 font-mono text-muted text-xs/5">
      <Revealed text={file.path.slice(0, nameStart)} />
      <span className="font-semibold text-ink">
        <Revealed text={file.path.slice(nameStart)} />
      </span>
      {oldPath && (
        <>
          <span className="px-1 font-sans"> {t('from')} </span>
          <Revealed text={oldPath} />
        </>
      )}
    </span>
  )
}

function Origin({ runId, change, edit }: { runId: string; change: Change; edit?: FileEdit }): ReactElement {
  const t = useTranslations('changes')
  const Icon = change.source === 'executor' ? GitCommitHorizontal : FilePenLine
  return (
    <div className="flex items-start gap-2 border-b px-3 py-1.5 text-muted text-xs/5">
      <Icon aria-hidden className="mx-px mt-0.75 size-3.5 shrink-0" />
      <span className="flex min-w-0 flex-1 flex-wrap gap-x-2">
        {change.source === 'work_tree' && <span>{t('workTree')}</span>}
        {change.commit && <code>{change.commit.slice(0, 7)}</code>}
        <span className="wrap-anywhere text-ink empty:hidden">
          <Revealed text={change.subject ?? ''} />
        </span>
        {edit && <AttributionBadges of={edit} />}
        {edit && <EditBadges status={edit.status} edits={[edit]} />}
      </span>
      <Link
        href={`/runs/${runId}?tab=changes&event=${change.seq}`}
        prefetch={false}
        scroll={false}
        className="link"
      >
        {t('onTape', { seq: String(change.seq) })}
      </Link>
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
  const folded = foldedFor(file)
  const several = file.edits.length > 1
  return (
    <li
      className={cn(
        'overflow-clip rounded-lg border bg-surface',
        file.attribution === 'drift' && !file.resolution && 'border-danger/40',
      )}
    >
      <h4 className={cn('sticky top-0 z-10 flex items-start bg-canvas', open && 'border-b')}>
        <button
          type="button"
          aria-expanded={open}
          onClick={() => onToggle(file.path, !open)}
          className="flex min-w-0 flex-1 items-start gap-2 rounded-lg px-3 py-2 text-left -outline-offset-2 pointer-coarse:py-2.5"
        >
          <ChevronRight
            aria-hidden
            className={cn('mt-0.5 size-4 shrink-0 text-muted', open && 'rotate-90')}
          />
          <span className="flex min-w-0 flex-1 flex-wrap gap-x-2 gap-y-1">
            <FilePath file={file} />
            <AttributionBadges of={file} />
            <EditBadges status={file.status} edits={file.edits} />
            {folded && <Badge>{t(folded)}</Badge>}
            {several && <Badge>{t('edits', { count: file.edits.length })}</Badge>}
          </span>
          <LineCounts edits={file.edits} />
        </button>
      </h4>
      {open && file.attribution !== 'permitted' && (
        <p className="border-b px-3 py-2 text-xs">{t(`explained.${file.attribution}`)}</p>
      )}
      {open && skipped > 0 && (
        <Button variant="ghost" size="sm" className="m-1" onClick={() => setSkipped(0)}>
          {t('earlier', { count: skipped })}
        </Button>
      )}
      {open &&
        file.edits.slice(skipped).map((edit, index) => {
          const change = changes.get(edit.change_id)
          return (
            <div key={edit.change_id} className={cn('isolate', index + skipped > 0 && 'border-t')}>
              {change && <Origin runId={runId} change={change} edit={several ? edit : undefined} />}
              <EditDiff runId={runId} path={file.path} edit={edit} layout={layout} />
            </div>
          )
        })}
    </li>
  )
})
