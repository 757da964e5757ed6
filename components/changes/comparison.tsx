'use client'

import { CircleCheck, CircleDashed, FileDiff, SearchX, TriangleAlert } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useMemo } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { EmptyState } from '@/components/ui/empty-state'
import type { ChangedFile, RunChanges } from '@/lib/contracts/resources/change'
import type { Run } from '@/lib/contracts/resources/run'
import { searchKey } from '@/lib/domain/search'
import type { DiffLayout } from './diff-layout'
import { FileCard } from './file-card'
import { Group } from './group'

interface ComparisonProps {
  run: Run
  compared: RunChanges
  search: string
  layout: DiffLayout
  isOpen: (file: ChangedFile) => boolean
  onToggle: (path: string, open: boolean) => void
}

/** Planned against actual: unplanned files first, and planned paths that were never touched last. */
export function Comparison({
  run,
  compared,
  search,
  layout,
  isOpen,
  onToggle,
}: ComparisonProps): ReactElement {
  const t = useTranslations('changes')
  const changes = useMemo(
    () => new Map(compared.changes.map((change) => [change.id, change])),
    [compared.changes],
  )

  const wanted = searchKey(search.trim())
  const matches = (path: string | null): boolean => path !== null && searchKey(path).includes(wanted)
  const files = compared.files.filter(
    (file) => matches(file.path) || file.edits.some((edit) => matches(edit.old_path)),
  )
  const untouched = compared.untouched.filter(matches)
  const card = (file: ChangedFile): ReactElement => (
    <FileCard
      key={file.path}
      runId={run.id}
      file={file}
      changes={changes}
      layout={layout}
      open={isOpen(file)}
      onToggle={onToggle}
    />
  )

  return (
    <div className="space-y-6 p-2 pt-4 sm:p-4">
      {compared.files.length === 0 && (
        <EmptyState
          icon={FileDiff}
          title={t('empty.title')}
          description={t(run.allows_diff ? 'empty.description' : 'empty.noDiffs')}
        />
      )}
      {compared.files.length > 0 && files.length + untouched.length === 0 && (
        <EmptyState icon={SearchX} title={t('noMatch')} />
      )}
      <Group
        title={t('groups.unplanned')}
        icon={TriangleAlert}
        colour="text-danger"
        items={files.filter((file) => file.attribution !== 'permitted')}
        listClassName="space-y-2"
      >
        {card}
      </Group>
      <Group
        title={t('groups.planned')}
        icon={CircleCheck}
        colour="text-success"
        items={files.filter((file) => file.attribution === 'permitted')}
        listClassName="space-y-2"
      >
        {card}
      </Group>
      <Group
        title={t('groups.untouched')}
        icon={CircleDashed}
        colour="text-muted"
        items={untouched}
        listClassName="divide-y divide-dashed rounded-lg border border-dashed"
      >
        {(path) => (
          <li key={path} className="wrap-anywhere py-2 pr-3 pl-9 font-mono text-muted text-xs/5">
            <Revealed text={path} />
          </li>
        )}
      </Group>
    </div>
  )
}
