'use client'

import { CircleCheck, CircleDashed, FileDiff, SearchX, TriangleAlert } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { EmptyState } from '@/components/ui/empty-state'
import { searchKey } from '@/lib/domain/search'
import { Group } from './group'

interface ComparisonProps<File> {
  files: readonly File[]
  untouched: readonly string[]
  search: string
  /** What to say when there is no file. */
  empty: { title: string; description?: string }
  pathsOf: (file: File) => (string | null)[]
  isPlanned: (file: File) => boolean
  /** Draws one `<li>`. */
  children: (file: File) => ReactElement
}

/** Planned against actual: unplanned files first, and planned paths that were never touched last. */
export function Comparison<File>(props: ComparisonProps<File>): ReactElement {
  const { isPlanned, children: card } = props
  const t = useTranslations('changes')
  const wanted = searchKey(props.search.trim())
  const matches = (path: string | null): boolean => path !== null && searchKey(path).includes(wanted)
  const files = props.files.filter((file) => props.pathsOf(file).some(matches))
  const untouched = props.untouched.filter(matches)

  return (
    <div className="space-y-6 p-2 pt-4 sm:p-4">
      {props.files.length === 0 && <EmptyState icon={FileDiff} {...props.empty} />}
      {props.files.length > 0 && files.length + untouched.length === 0 && (
        <EmptyState icon={SearchX} title={t('noMatch')} />
      )}
      <Group
        title={t('groups.unplanned')}
        icon={TriangleAlert}
        colour="text-danger"
        items={files.filter((file) => !isPlanned(file))}
        listClassName="space-y-2"
      >
        {card}
      </Group>
      <Group
        title={t('groups.planned')}
        icon={CircleCheck}
        colour="text-success"
        items={files.filter(isPlanned)}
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
