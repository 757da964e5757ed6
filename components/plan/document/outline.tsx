'use client'

import { ChevronRight } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { memo, type ReactElement, type RefObject, useEffect, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { cn } from '@/components/ui/cn'
import type { OutlineEntry } from './layout'
import { LineLink } from './line-link'
import { goToLine } from './lines'

/** A section is the current one once its heading is this near the top of the window. */
const READING_LINE_PX = 96
const INDENTS = ['pl-3', 'pl-6', 'pl-9']

interface OutlineProps {
  entries: OutlineEntry[]
  text: RefObject<HTMLElement | null>
}

function useCurrentLine({ entries, text }: OutlineProps): number | undefined {
  const [current, setCurrent] = useState(entries[0]?.line)
  useEffect(() => {
    const lines = new Set(entries.map(({ line }) => String(line)))
    const blocks = text.current?.querySelectorAll<HTMLElement>(':scope > [data-line]') ?? []
    const headings = [...blocks].filter((block) => lines.has(block.dataset.line ?? ''))
    function follow(): void {
      const passed = headings.findLast((heading) => heading.getBoundingClientRect().top < READING_LINE_PX)
      setCurrent(Number((passed ?? headings[0])?.dataset.line))
    }
    window.addEventListener('scroll', follow, { passive: true })
    return () => window.removeEventListener('scroll', follow)
  }, [entries, text])
  return current
}

const Entry = memo(function Entry({
  entry,
  current,
  text,
}: {
  entry: OutlineEntry
  current: boolean
  text: OutlineProps['text']
}): ReactElement {
  return (
    <li>
      <LineLink
        line={entry.line}
        onGo={(line) => goToLine(text.current, line)}
        aria-current={current ? 'location' : undefined}
        className={cn(
          '-outline-offset-2 block truncate border-l-2 pointer-coarse:py-2 py-1 text-[0.8125rem] hover:text-ink',
          INDENTS[entry.depth],
          current ? 'border-accent font-medium text-ink' : 'text-muted',
        )}
      >
        <Revealed text={entry.text} />
      </LineLink>
    </li>
  )
})

/** Beside the text where there is room, and folded above it where there is not. */
export const Outline = memo(function Outline({ entries, text }: OutlineProps): ReactElement {
  const t = useTranslations('plan')
  const [open, setOpen] = useState(false)
  const current = useCurrentLine({ entries, text })
  return (
    <nav
      aria-label={t('outline')}
      className="@3xl:sticky top-0 @3xl:max-h-[calc(100dvh-12rem)] @3xl:w-48 shrink-0 @3xl:self-start overflow-y-auto @max-3xl:border-b @3xl:py-6 @3xl:pl-5 @max-3xl:px-4"
    >
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="-outline-offset-2 flex @3xl:hidden h-9 w-full items-center gap-1 text-muted text-xs"
      >
        <ChevronRight aria-hidden className={cn('size-3.5', open && 'rotate-90')} />
        {t('outline')}
      </button>
      <ul className={cn('@max-3xl:pb-3', !open && '@max-3xl:hidden')}>
        {entries.map((entry) => (
          <Entry key={entry.line} entry={entry} current={entry.line === current} text={text} />
        ))}
      </ul>
    </nav>
  )
})
