'use client'

import { ChevronRight } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { cn } from '@/components/ui/cn'
import { isLockFile } from '@/lib/domain/paths/companions'
import { type Counted, LineCounts } from './labels'

const LONG_DIFF_LINES = 800

/** Why a file with lines to show starts folded, if it does. */
export function foldedFor(path: string, { additions, deletions }: Counted): 'lockFile' | 'longDiff' | null {
  if (isLockFile(path)) return 'lockFile'
  return additions + deletions > LONG_DIFF_LINES ? 'longDiff' : null
}

export function FilePath({
  path,
  oldPath,
}: {
  path: string
  oldPath: string | null | undefined
}): ReactElement {
  const t = useTranslations('changes')
  const nameStart = path.lastIndexOf('/') + 1
  return (
    <span className="wrap-anywhere min-w-0 font-mono text-muted text-xs/5">
      <Revealed text={path.slice(0, nameStart)} />
      <span className="font-semibold text-ink">
        <Revealed text={path.slice(nameStart)} />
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

interface FileFrameProps {
  path: string
  oldPath: string | null | undefined
  badges: ReactNode
  counts: readonly Counted[]
  hasOpenDrift: boolean
  /** Stands beside the heading. */
  action?: ReactNode
  open: boolean
  onToggle: (path: string, open: boolean) => void
  children: ReactNode
}

/** One file in a list of changes: a heading that folds, and its diff. */
export function FileFrame(props: FileFrameProps): ReactElement {
  const { path, open } = props
  return (
    <li
      className={cn('overflow-clip rounded-lg border bg-surface', props.hasOpenDrift && 'border-danger/40')}
    >
      <div className={cn('sticky top-0 z-10 flex items-start bg-canvas', open && 'border-b')}>
        <h4 className="flex min-w-0 flex-1">
          <button
            type="button"
            aria-expanded={open}
            onClick={() => props.onToggle(path, !open)}
            className="flex min-w-0 flex-1 items-start gap-2 rounded-lg px-3 py-2 text-left -outline-offset-2 pointer-coarse:py-2.5"
          >
            <ChevronRight
              aria-hidden
              className={cn('mt-0.5 size-4 shrink-0 text-muted', open && 'rotate-90')}
            />
            <span className="flex min-w-0 flex-1 flex-wrap gap-x-2 gap-y-1">
              <FilePath path={path} oldPath={props.oldPath} />
              {props.badges}
            </span>
            <LineCounts edits={props.counts} />
          </button>
        </h4>
        {open && props.action}
      </div>
      {open && props.children}
    </li>
  )
}
