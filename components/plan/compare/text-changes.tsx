'use client'

import { Minus, Plus, UnfoldVertical } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { memo, type ReactElement, type ReactNode, useState } from 'react'
import { reveal } from '@/components/markdown/revealed'
import { cn } from '@/components/ui/cn'
import { type DiffLine, diffTexts, type Stretch, stretchesOf } from './differences'

const CHANGE_STYLES = {
  same: { Tag: 'span', Sign: null, row: 'text-muted', word: '' },
  removed: {
    Tag: 'del',
    Sign: Minus,
    row: 'bg-danger-soft [&>span>svg]:text-danger',
    word: 'rounded-xs bg-danger/20',
  },
  added: {
    Tag: 'ins',
    Sign: Plus,
    row: 'bg-success-soft [&>span>svg]:text-success',
    word: 'rounded-xs bg-success/20',
  },
} as const

export function ChangedLine({
  kind,
  number,
  children,
}: {
  kind: DiffLine['kind']
  number?: number
  children: ReactNode
}): ReactElement {
  const t = useTranslations('plan.compare')
  const { Tag, Sign, row } = CHANGE_STYLES[kind]
  return (
    <div className={cn('flex pr-3 font-mono text-xs leading-5.5', row)}>
      {number && (
        <span aria-hidden className="@max-xl:hidden w-10 shrink-0 select-none text-right text-muted">
          {number}
        </span>
      )}
      <span className="grid h-5.5 w-7 shrink-0 place-items-center">
        {Sign && (
          <Sign
            role="img"
            aria-label={t(kind === 'added' ? 'added' : 'removed')}
            strokeWidth={3}
            className="size-3"
          />
        )}
      </span>
      <Tag className="wrap-anywhere min-h-5.5 min-w-0 whitespace-break-spaces no-underline">{children}</Tag>
    </div>
  )
}

function Lines({ stretch }: { stretch: Stretch }): ReactNode {
  const t = useTranslations('plan.compare')
  const [folded, setFolded] = useState(stretch.folded)
  if (folded) {
    return (
      <button
        type="button"
        onClick={() => setFolded(false)}
        className="-outline-offset-2 flex h-7 pointer-coarse:h-9 w-full items-center gap-2 bg-subtle px-3 text-muted text-xs hover:text-ink"
      >
        <UnfoldVertical aria-hidden className="size-3.5" />
        {t('unchanged', { count: stretch.lines.length })}
      </button>
    )
  }
  return stretch.lines.map(({ kind, number, segments }) => (
    <ChangedLine key={kind + number} kind={kind} number={number}>
      {segments.map(({ text, changed }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the words of a line never change places.
        <span key={index} className={changed ? CHANGE_STYLES[kind].word : undefined}>
          {reveal(text)}
        </span>
      ))}
    </ChangedLine>
  ))
}

/** The sources are compared, so that no change can hide in the markup. */
export const TextChanges = memo(function TextChanges({
  before,
  after,
}: {
  before: string
  after: string
}): ReactElement {
  const t = useTranslations('plan.compare')
  const lines = diffTexts(before, after)
  const hasNewLineEndings = before.includes('\r') !== after.includes('\r')
  if (lines.every(({ kind }) => kind === 'same'))
    return <p className="text-muted">{t(hasNewLineEndings ? 'onlyLineEndings' : 'sameText')}</p>
  return (
    <div className="overflow-clip rounded-lg border bg-surface">
      {stretchesOf(lines).map((stretch, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the stretches of one comparison never change places.
        <Lines key={index} stretch={stretch} />
      ))}
    </div>
  )
})
