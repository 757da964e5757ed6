'use client'

import { type FileDiffMetadata, i18n, parsePatchFiles, registerCustomCSSVariableTheme } from '@pierre/diffs'
import { FileDiff, WorkerPoolContext } from '@pierre/diffs/react'
import { getOrCreateWorkerPoolSingleton } from '@pierre/diffs/worker'
import { useLocale, useMessages } from 'next-intl'
import { type ReactElement, type ReactNode, useLayoutEffect, useMemo, useState } from 'react'
import { useTheme } from '@/lib/client/theme'
import type { DiffLayout } from './diff-layout'
import './diff-viewer.css'

// The theme is the page's own colours, which follow light and dark by themselves.
const THEME = 'actgate'
registerCustomCSSVariableTheme(THEME, {
  foreground: 'var(--color-ink)',
  background: 'var(--color-surface)',
  'token-comment': 'var(--color-muted)',
  'token-punctuation': 'var(--color-muted)',
  'token-keyword': 'var(--color-special)',
  'token-string': 'var(--color-success)',
  'token-string-expression': 'var(--color-success)',
  'token-inserted': 'var(--color-success)',
  'token-deleted': 'var(--color-danger)',
  'token-changed': 'var(--color-warning)',
  'token-constant': 'var(--color-info)',
  'token-function': 'var(--color-accent)',
  'token-parameter': 'var(--color-warning)',
  'token-link': 'var(--color-info)',
})

const ROOM_FOR_SIGNS = '[data-line] { padding-inline-start: 3ch } [data-line]::before { margin-left: 1ch }'

/** Highlighting runs in a worker, so that it never holds up scrolling. The page's policy allows no Wasm. */
function highlighter(): ReturnType<typeof getOrCreateWorkerPoolSingleton> {
  return getOrCreateWorkerPoolSingleton({
    poolOptions: {
      poolSize: 1,
      workerFactory: () => new Worker(new URL('./highlight-worker.ts', import.meta.url), { type: 'module' }),
      workerInitializationTimeout: 30_000,
    },
    highlighterOptions: { theme: THEME, preferredHighlighter: 'shiki-js' },
  })
}

/** Null if the patch does not add up, as when masking a secret took lines out of it. */
function parse(patch: string): FileDiffMetadata[] | null {
  try {
    const files = parsePatchFiles(patch, { throwOnError: true }).flatMap((parsed) => parsed.files)
    return files.some((file) => file.hunks.length > 0) ? files : null
  } catch {
    return null
  }
}

export interface DiffViewerProps {
  patch: string
  layout: DiffLayout
  /** Each is drawn below its line. */
  notes?: readonly { line: number; side: 'old' | 'new'; content: ReactNode }[]
  /** Called when a line's number is pressed. */
  onLine?: ((line: number, side: 'old' | 'new') => void) | undefined
}

export default function DiffViewer({ patch, layout, notes = [], onLine }: DiffViewerProps): ReactElement {
  const locale = useLocale()
  const words = useMessages().changes.viewer
  const { resolved } = useTheme()
  const [pool] = useState(highlighter)
  const files = useMemo(() => parse(patch), [patch])

  useLayoutEffect(() => {
    const messages = {
      unmodifiedLines: words.unchanged,
      noNewlineAtEndOfFile: words.noNewline,
      expandLine: words.wholeLine,
    }
    i18n.set({ locale, messages })
  }, [locale, words])

  if (!files) {
    return <pre className="wrap-anywhere whitespace-pre-wrap px-4 py-2 text-xs/5">{patch}</pre>
  }
  return (
    <WorkerPoolContext value={pool}>
      {files.map((file, index) => (
        <FileDiff<ReactNode[]>
          // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one patch never move. A file that became a link has two.
          key={index}
          fileDiff={file}
          lineAnnotations={notes.map(({ line, side, content }) => ({
            side: side === 'old' ? 'deletions' : 'additions',
            lineNumber: line,
            metadata: [content],
          }))}
          renderAnnotation={({ metadata }) => metadata[0]}
          className="diff-viewer"
          options={{
            theme: THEME,
            themeType: resolved,
            diffStyle: layout,
            diffIndicators: 'classic',
            hunkSeparators: 'line-info-basic',
            overflow: 'wrap',
            disableFileHeader: true,
            unsafeCSS: ROOM_FOR_SIGNS,
            lineHoverHighlight: onLine ? 'number' : 'disabled',
            onLineNumberClick:
              onLine &&
              (({ lineNumber, annotationSide }) =>
                onLine(lineNumber, annotationSide === 'deletions' ? 'old' : 'new')),
          }}
        />
      ))}
    </WorkerPoolContext>
  )
}
