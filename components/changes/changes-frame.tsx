'use client'

import { ChevronsDownUp, ChevronsUpDown } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, type ReactNode, useCallback, useDeferredValue, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/field'
import { EDGE_TO_EDGE, Section } from '@/components/ui/layout'
import { useMediaQuery } from '@/lib/client/use-media-query'
import { DIFF_LAYOUTS, type DiffLayout, useDiffLayout } from './diff-layout'

/** How the reader has chosen to see a list of files. */
export interface Reading {
  search: string
  layout: DiffLayout
  isOpen(path: string, startsOpen: boolean): boolean
  onToggle(path: string, open: boolean): void
}

interface Folding {
  all: 'folded' | 'unfolded' | null
  /** The files that the reader has opened or folded since. */
  open: ReadonlyMap<string, boolean>
}

interface SegmentsProps<Value extends string> {
  label: string
  values: readonly Value[]
  value: Value
  nameOf: (value: Value) => string
  onChange: (value: Value) => void
}

export function Segments<Value extends string>(props: SegmentsProps<Value>): ReactElement {
  return (
    <fieldset aria-label={props.label} className="flex rounded-md bg-subtle p-0.5">
      {props.values.map((value) => (
        <Button
          key={value}
          variant={value === props.value ? 'secondary' : 'ghost'}
          size="sm"
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {props.nameOf(value)}
        </Button>
      ))}
    </fieldset>
  )
}

interface ChangesFrameProps {
  summary: ReactNode
  viewSwitch: ReactNode
  /** Comes first among the controls for the list. */
  narrowing?: ReactNode
  hasFiles: boolean
  children: (reading: Reading) => ReactNode
}

/** The heading and the controls that the net change and the single edits share. */
export function ChangesFrame({
  summary,
  viewSwitch,
  narrowing,
  hasFiles,
  children,
}: ChangesFrameProps): ReactElement {
  const t = useTranslations('changes')
  const [typed, setTyped] = useState('')
  const search = useDeferredValue(typed)
  const [chosenLayout, setLayout] = useDiffLayout()
  const hasRoomToSplit = useMediaQuery('(min-width: 48rem)')
  const [folding, setFolding] = useState<Folding>({ all: null, open: new Map() })
  const onToggle = useCallback((path: string, open: boolean) => {
    setFolding((before) => ({ ...before, open: new Map(before.open).set(path, open) }))
  }, [])
  const isOpen = (path: string, startsOpen: boolean): boolean =>
    folding.open.get(path) ?? (folding.all === null ? startsOpen : folding.all === 'unfolded')

  const isFolded = folding.all === 'folded'
  const foldLabel = t(isFolded ? 'unfoldAll' : 'foldAll')
  return (
    <Section
      title={t('title')}
      className={EDGE_TO_EDGE}
      description={hasFiles && summary}
      actions={viewSwitch}
    >
      <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2 empty:hidden">
        {narrowing}
        {hasFiles && (
          <>
            <Input
              type="search"
              aria-label={t('find')}
              placeholder={t('find')}
              className="mr-auto w-auto min-w-0 flex-1 basis-32 sm:max-w-56"
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
            />
            {hasRoomToSplit && (
              <Segments
                label={t('layout')}
                values={DIFF_LAYOUTS}
                value={chosenLayout}
                nameOf={(layout) => t(layout)}
                onChange={setLayout}
              />
            )}
            <Button
              variant="ghost"
              size="icon"
              aria-label={foldLabel}
              title={foldLabel}
              onClick={() => setFolding({ all: isFolded ? 'unfolded' : 'folded', open: new Map() })}
            >
              {isFolded ? <ChevronsUpDown aria-hidden /> : <ChevronsDownUp aria-hidden />}
            </Button>
          </>
        )}
      </div>
      {children({ search, isOpen, onToggle, layout: hasRoomToSplit ? chosenLayout : 'unified' })}
    </Section>
  )
}
