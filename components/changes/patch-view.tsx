'use client'

import { TriangleAlert } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { lazy, type ReactElement, type ReactNode, Suspense, useMemo } from 'react'
import { changedLineEnding } from '@/lib/domain/diff/line-endings'
import { revealHidden } from '@/lib/domain/hidden-characters'
import type { DiffViewerProps } from './diff-viewer'
import type { Counted } from './labels'

const DiffViewer = lazy(() => import('./diff-viewer'))

const LINE_PIXELS = 20
const USUAL_CONTEXT_LINES = 7

export function estimatedHeight({ additions, deletions, status }: Counted & { status: string }): number {
  const isOneSided = status === 'added' || status === 'deleted'
  return Math.max(1, additions + deletions + (isOneSided ? 0 : USUAL_CONTEXT_LINES)) * LINE_PIXELS
}

export function Note({ children }: { children: ReactNode }): ReactElement {
  return <p className="px-4 py-3 text-muted text-xs">{children}</p>
}

export function PatchView({
  patch: stored,
  ...rest
}: Omit<DiffViewerProps, 'patch'> & { patch: string | null }): ReactElement {
  const t = useTranslations('changes')
  const patch = stored?.replaceAll('\r\n', '\n')
  const revealed = useMemo(() => patch && revealHidden(patch), [patch])
  const lineEnding = useMemo(() => stored && changedLineEnding(stored), [stored])
  if (!revealed) return <Note>{t('noDiff.notKept')}</Note>
  if (!/^@@ /m.test(revealed)) return <Note>{t('noDiff.noLines')}</Note>
  return (
    <Suspense>
      {revealed !== patch && (
        <p className="flex gap-2 bg-warning-soft px-4 py-2 text-warning text-xs">
          <TriangleAlert aria-hidden className="size-4 shrink-0" />
          {t('hidden')}
        </p>
      )}
      {lineEnding && <p className="border-b bg-subtle px-4 py-2 text-xs">{t(`lineEndings.${lineEnding}`)}</p>}
      <DiffViewer patch={revealed} {...rest} />
    </Suspense>
  )
}
