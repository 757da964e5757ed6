'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Markdown } from '@/components/markdown/markdown'
import { Revealed } from '@/components/markdown/revealed'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { REPLY_REPAIRS } from '@/lib/domain/reply/repairs'
import { opening, replyOpening } from './fold'

interface FoldedProps {
  whole: string
  start: string
  render: (text: string) => ReactElement
}

function Folded({ whole, start, render }: FoldedProps): ReactElement {
  const t = useTranslations('conversation')
  const [open, setOpen] = useState(false)
  if (start === whole) return render(whole)
  return (
    <div>
      {render(open ? whole : start)}
      <Button
        variant="ghost"
        size="sm"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="mt-1 -mb-1 -ml-2 text-accent"
      >
        {open ? t('showLess') : t('showAll')}
      </Button>
    </div>
  )
}

export function Words({ text }: { text: string | null | undefined }): ReactElement | null {
  if (!text) return null
  return (
    <Folded
      whole={text}
      start={opening(text)}
      render={(shown) => (
        <p className="whitespace-pre-wrap leading-relaxed">
          <Revealed text={shown} />
        </p>
      )}
    />
  )
}

/** The mode header that opens every reply is set small, as a label. */
const REPLY_STYLE =
  'leading-relaxed [&>[data-heading=h1]:first-child]:-mb-1.5 [&>[data-heading=h1]:first-child]:font-medium [&>[data-heading=h1]:first-child]:text-muted [&>[data-heading=h1]:first-child]:text-xs'

export function Reply({ text, repairs }: { text: string; repairs: string[] }): ReactElement {
  const t = useTranslations('conversation.repairs')
  return (
    <>
      <div className="rounded-lg border px-3.5 py-3">
        <Folded
          whole={text}
          start={replyOpening(text)}
          render={(shown) => <Markdown text={shown} className={REPLY_STYLE} />}
        />
      </div>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {REPLY_REPAIRS.filter((repair) => repairs.includes(repair)).map((repair) => (
          <Badge key={repair} tone={repair === 'language_flagged' ? 'warning' : 'neutral'}>
            {t(repair)}
          </Badge>
        ))}
      </div>
    </>
  )
}
