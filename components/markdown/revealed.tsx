import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { splitHidden } from '@/lib/domain/hidden-characters'

function HiddenCharacters({ name }: { name: string }): ReactElement {
  const t = useTranslations('plan.text')
  return (
    <span
      title={t('hidden')}
      className="wrap-anywhere mx-px rounded-sm border border-danger/40 bg-danger-soft box-decoration-clone px-0.5 font-mono font-normal text-[0.75em] text-danger not-italic"
    >
      {name}
    </span>
  )
}

/** A plain function, since a long plan holds tens of thousands of pieces of text. */
export function reveal(text: string): ReactNode[] {
  return splitHidden(text).map((piece, index) =>
    // biome-ignore lint/suspicious/noArrayIndexKey: pieces of one text never change places.
    piece.hidden ? <HiddenCharacters key={index} name={piece.text} /> : piece.text,
  )
}

/** Text from an agent or a person, with its invisible and bidirectional characters written out. */
export function Revealed({ text }: { text: string }): ReactNode {
  return reveal(text)
}
