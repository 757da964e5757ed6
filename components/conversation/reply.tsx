'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { REPLY_REPAIRS } from '@/lib/domain/reply/repairs'

/** A reply in Plan repeats the whole plan, so a long one starts folded. */
const FOLD_CHARACTERS = 900

function opening(text: string): string {
  const paragraphEnd = text.lastIndexOf('\n\n', FOLD_CHARACTERS)
  const end = paragraphEnd > FOLD_CHARACTERS / 4 ? paragraphEnd : FOLD_CHARACTERS
  return text.slice(0, end).toWellFormed()
}

export function Folded({
  text,
  render,
}: {
  text: string
  render: (text: string) => ReactElement
}): ReactElement {
  const t = useTranslations('conversation')
  const [open, setOpen] = useState(false)
  if (text.length <= FOLD_CHARACTERS) return render(text)
  return (
    <div>
      {render(open ? text : opening(text))}
      <Button size="sm" aria-expanded={open} onClick={() => setOpen(!open)} className="mt-2">
        {open ? t('showLess') : t('showAll')}
      </Button>
    </div>
  )
}

export function Words({ text }: { text: string | null | undefined }): ReactElement | null {
  return text ? (
    <Folded text={text} render={(shown) => <p className="whitespace-pre-wrap leading-relaxed">{shown}</p>} />
  ) : null
}

export function Reply({ text, repairs }: { text: string; repairs: string[] }): ReactElement {
  const t = useTranslations('conversation.repairs')
  return (
    <>
      <div className="rounded-lg border px-3.5 py-3">
        <Words text={text} />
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
