'use client'

import type { LucideIcon } from 'lucide-react'
import { useFormatter, useTranslations } from 'next-intl'
import { type ReactNode, useId, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'

const ITEMS_AT_ONCE = 500

interface GroupProps<Item> {
  title: string
  icon: LucideIcon
  colour: string
  items: readonly Item[]
  listClassName: string
  /** Draws one `<li>`. */
  children: (item: Item) => ReactNode
}

/** A titled list of files, or nothing when it has none. */
export function Group<Item>(props: GroupProps<Item>): ReactNode {
  const { title, icon: Icon, colour, items, listClassName, children } = props
  const t = useTranslations('changes')
  const format = useFormatter()
  const headingId = useId()
  const [shown, setShown] = useState(ITEMS_AT_ONCE)
  if (items.length === 0) return null
  return (
    <section aria-labelledby={headingId}>
      <div className="mb-2 flex items-center gap-2 px-1">
        <Icon aria-hidden className={cn('size-4', colour)} />
        <h3 id={headingId} className="font-medium">
          {title}
        </h3>
        <Badge>{format.number(items.length)}</Badge>
      </div>
      <ul className={listClassName}>{items.slice(0, shown).map(children)}</ul>
      {items.length > shown && (
        <Button className="mt-3" onClick={() => setShown(shown + ITEMS_AT_ONCE)}>
          {t('showMore', { count: Math.min(ITEMS_AT_ONCE, items.length - shown) })}
        </Button>
      )}
    </section>
  )
}
