'use client'

import { type FileDiffMetadata, i18n, parsePatchFiles, registerCustomCSSVariableTheme } from '@pierre/diffs'
import { FileDiff, WorkerPoolContext } from '@pierre/diffs/react'
import { getOrCreateWorkerPoolSingleton } from '@pierre/diffs/worker'
import { useLocale, useMessages } from 'next-intl'
import { type ReactElement, useLayoutEffect, useMemo, useState } from 'react'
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

export default function DiffViewer({ patch, layout }: { patch: string; layout: DiffLayout }): ReactElement {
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
      {files.map((file) => (
        <FileDiff
          // A file that became a link is a deletion and an addition.
          key={file.type}
          fileDiff={file}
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
          }}
        />
      ))}
    </WorkerPoolContext>
  )
}
