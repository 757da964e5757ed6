'use client'

import { ChevronsDownUp, ChevronsUpDown } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useCallback, useDeferredValue, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/field'
import { EDGE_TO_EDGE, Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import { useMediaQuery } from '@/lib/client/use-media-query'
import type { ChangedFile } from '@/lib/contracts/resources/change'
import type { Run } from '@/lib/contracts/resources/run'
import { Comparison } from './comparison'
import { DIFF_LAYOUTS, type DiffLayout, useDiffLayout } from './diff-layout'
import { startsOpen } from './file-card'
import { LineCounts } from './labels'

interface Folding {
  all: boolean
  /** The files that the reader has opened or folded since. */
  open: ReadonlyMap<string, boolean>
}

function LayoutSwitch(props: { value: DiffLayout; onChange: (layout: DiffLayout) => void }): ReactElement {
  const t = useTranslations('changes')
  return (
    <fieldset aria-label={t('layout')} className="flex rounded-md bg-subtle p-0.5">
      {DIFF_LAYOUTS.map((layout) => (
        <Button
          key={layout}
          variant={layout === props.value ? 'secondary' : 'ghost'}
          size="sm"
          aria-pressed={layout === props.value}
          onClick={() => props.onChange(layout)}
        >
          {t(layout)}
        </Button>
      ))}
    </fieldset>
  )
}

export function ChangesPanel({ run }: { run: Run }): ReactElement {
  const t = useTranslations('changes')
  const query = useOperation('getChanges', { id: run.id })
  const compared = query.data
  const [typed, setTyped] = useState('')
  const search = useDeferredValue(typed)
  const [chosenLayout, setLayout] = useDiffLayout()
  const hasRoomToSplit = useMediaQuery('(min-width: 48rem)')

  const [folding, setFolding] = useState<Folding>({ all: false, open: new Map() })
  const isOpen = (file: ChangedFile): boolean =>
    folding.open.get(file.path) ?? (!folding.all && startsOpen(file))
  const toggle = useCallback((path: string, open: boolean) => {
    setFolding((before) => ({ ...before, open: new Map(before.open).set(path, open) }))
  }, [])

  const hasFiles = compared !== undefined && compared.files.length > 0
  const foldLabel = t(folding.all ? 'unfoldAll' : 'foldAll')
  return (
    <Section
      title={t('title')}
      className={EDGE_TO_EDGE}
      description={
        hasFiles && (
          <>
            {t('summary', { files: compared.files.length, changes: compared.changes.length })}
            <span className="ml-2">
              <LineCounts edits={compared.files.flatMap((file) => file.edits)} />
            </span>
          </>
        )
      }
      actions={
        hasFiles && (
          <>
            <Input
              type="search"
              aria-label={t('find')}
              placeholder={t('find')}
              className="w-56"
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
            />
            {hasRoomToSplit && <LayoutSwitch value={chosenLayout} onChange={setLayout} />}
            <Button
              variant="ghost"
              size="icon"
              aria-label={foldLabel}
              title={foldLabel}
              onClick={() => setFolding({ all: !folding.all, open: new Map() })}
            >
              {folding.all ? <ChevronsUpDown aria-hidden /> : <ChevronsDownUp aria-hidden />}
            </Button>
          </>
        )
      }
    >
      {compared ? (
        <Comparison
          run={run}
          compared={compared}
          search={search}
          layout={hasRoomToSplit ? chosenLayout : 'unified'}
          isOpen={isOpen}
          onToggle={toggle}
        />
      ) : (
        <QueryFallback query={query} lines={6} />
      )}
    </Section>
  )
}
