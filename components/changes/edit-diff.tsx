'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import type { FileEdit } from '@/lib/contracts/resources/change'
import { changesSecretFile } from '@/lib/domain/secrets/files'
import type { DiffLayout } from './diff-layout'
import { estimatedHeight, Note, PatchView } from './patch-view'
import { WhenNear } from './when-near'

interface EditDiffProps {
  runId: string
  path: string
  edit: FileEdit
  layout: DiffLayout
}

function Patch({ runId, path, edit, layout }: EditDiffProps): ReactNode {
  const query = useOperation(
    'getFilePatch',
    { id: runId, change: edit.change_id, path },
    { staleTime: 'static' },
  )
  if (!query.data) return query.error && <QueryFallback query={query} />
  return <PatchView patch={query.data.patch} layout={layout} />
}

/** What one change did to one file. */
export function EditDiff(props: EditDiffProps): ReactElement {
  const t = useTranslations('changes.noDiff')
  const { edit } = props
  if (edit.same_content) return <Note>{t('noLines')}</Note>
  if (changesSecretFile({ path: props.path, oldPath: edit.old_path })) return <Note>{t('secret')}</Note>
  if (edit.binary) return <Note>{t('binary')}</Note>
  return (
    <WhenNear estimate={estimatedHeight(edit)}>
      <Patch {...props} />
    </WhenNear>
  )
}
