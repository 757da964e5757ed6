'use client'

import { TriangleAlert } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { lazy, type ReactElement, type ReactNode, Suspense, useMemo } from 'react'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import type { FileEdit } from '@/lib/contracts/resources/change'
import { revealHidden } from '@/lib/domain/hidden-characters'
import { changesSecretFile } from '@/lib/domain/secrets/files'
import type { DiffLayout } from './diff-layout'
import { WhenNear } from './when-near'

const DiffViewer = lazy(() => import('./diff-viewer'))

const LINE_PIXELS = 20
const USUAL_CONTEXT_LINES = 7

interface EditDiffProps {
  runId: string
  path: string
  edit: FileEdit
  layout: DiffLayout
}

function Note({ children }: { children: ReactNode }): ReactElement {
  return <p className="px-4 py-3 text-muted text-xs">{children}</p>
}

function Patch({ runId, path, edit, layout }: EditDiffProps): ReactNode {
  const t = useTranslations('changes')
  const query = useOperation(
    'getFilePatch',
    { id: runId, change: edit.change_id, path },
    { staleTime: 'static' },
  )
  const patch = query.data?.patch?.replaceAll('\r\n', '\n')
  const revealed = useMemo(() => patch && revealHidden(patch), [patch])
  if (!query.data) return query.error && <QueryFallback query={query} />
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
      <DiffViewer patch={revealed} layout={layout} />
    </Suspense>
  )
}

/** What one change did to one file. */
export function EditDiff(props: EditDiffProps): ReactElement {
  const t = useTranslations('changes.noDiff')
  const { binary, same_content, additions, deletions, status } = props.edit
  if (same_content) return <Note>{t('noLines')}</Note>
  if (changesSecretFile({ path: props.path, oldPath: props.edit.old_path })) return <Note>{t('secret')}</Note>
  if (binary) return <Note>{t('binary')}</Note>
  const isOneSided = status === 'added' || status === 'deleted'
  const lines = additions + deletions + (isOneSided ? 0 : USUAL_CONTEXT_LINES)
  return (
    <WhenNear estimate={Math.max(1, lines) * LINE_PIXELS}>
      <Patch {...props} />
    </WhenNear>
  )
}
