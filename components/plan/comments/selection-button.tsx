import { MessageSquarePlus } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'

/** It lies below the selection, since a phone puts its own menu above. */
export function SelectionButton({
  range,
  text,
  onClick,
}: {
  range: Range
  text: Element
  onClick: () => void
}): ReactElement {
  const t = useTranslations('plan.comments')
  const origin = text.getBoundingClientRect()
  const lines = [...range.getClientRects()].filter(({ width }) => width > 1)
  const end = lines.at(-1) ?? origin
  return (
    <Button
      size="sm"
      onPointerDown={(event) => event.preventDefault()}
      onClick={onClick}
      style={{
        top: end.bottom - origin.top,
        left: `clamp(0px, ${end.right - origin.left}px - 3rem, 100% - 7rem)`,
      }}
      className="absolute z-10 mt-1.5 pointer-coarse:mt-7 shadow-popup"
    >
      <MessageSquarePlus aria-hidden />
      {t('add')}
    </Button>
  )
}
