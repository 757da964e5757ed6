'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, type ReactNode, useMemo } from 'react'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import type { Run } from '@/lib/contracts/resources/run'
import { ChangesFrame } from './changes-frame'
import { Comparison } from './comparison'
import { FileCard, startsOpen } from './file-card'

/** Every recorded edit by itself, other people's included. */
export function SingleEdits({ run, viewSwitch }: { run: Run; viewSwitch: ReactNode }): ReactElement {
  const t = useTranslations('changes')
  const query = useOperation('getChanges', { id: run.id })
  const { data } = query
  const changes = useMemo(() => new Map(data?.changes.map((change) => [change.id, change])), [data?.changes])
  return (
    <ChangesFrame
      viewSwitch={viewSwitch}
      hasFiles={Boolean(data?.files.length)}
      summary={t('summary', { files: data?.files.length ?? 0, changes: changes.size })}
    >
      {({ search, layout, isOpen, onToggle }) =>
        data ? (
          <Comparison
            {...{ search, files: data.files, untouched: data.untouched }}
            empty={{
              title: t('empty.title'),
              description: t(run.allows_diff ? 'empty.description' : 'empty.noDiffs'),
            }}
            pathsOf={(file) => [file.path, ...file.edits.map((edit) => edit.old_path)]}
            isPlanned={(file) => file.attribution === 'permitted'}
          >
            {(file) => (
              <FileCard
                key={file.path}
                {...{ file, changes, layout, onToggle }}
                runId={run.id}
                open={isOpen(file.path, startsOpen(file))}
              />
            )}
          </Comparison>
        ) : (
          <QueryFallback query={query} lines={6} />
        )
      }
    </ChangesFrame>
  )
}
