'use client'

import { Keyboard } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useRef, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Kbd } from '@/components/ui/kbd'
import { useShortcuts } from '@/lib/client/use-shortcuts'

const KEYS = [
  ['next', 'j'],
  ['previous', 'k'],
  ['open', 'Enter'],
  ['preview', 'p'],
  ['help', '?'],
] as const

function focusedRow(): Element | null {
  return document.activeElement?.closest('[data-run-row]') ?? null
}

/** `j` and `k` move the real focus between the rows' links, so Enter and screen readers just work. */
export function InboxShortcuts(): ReactElement {
  const t = useTranslations('inbox.shortcuts')
  const [open, setOpen] = useState(false)
  const lastIndex = useRef(0)

  function move(step: number): void {
    const rows = [...document.querySelectorAll('[data-run-row]')]
    const current = focusedRow()
    // An approved row takes the focus with it, and the next one has moved up into its place.
    const wanted = current ? rows.indexOf(current) + step : lastIndex.current
    lastIndex.current = Math.max(0, Math.min(wanted, rows.length - 1))
    rows[lastIndex.current]?.querySelector<HTMLElement>('[data-run-link]')?.focus()
  }

  useShortcuts({
    j: () => move(1),
    k: () => move(-1),
    p: () => focusedRow()?.querySelector<HTMLElement>('[data-preview-toggle]')?.click(),
    '?': () => setOpen(true),
  })

  return (
    <Dialog
      title={t('title')}
      open={open}
      onOpenChange={setOpen}
      className="max-w-sm"
      trigger={
        <Button variant="ghost" size="icon" aria-label={t('title')} className="max-sm:hidden">
          <Keyboard aria-hidden />
        </Button>
      }
    >
      <dl className="space-y-2.5">
        {KEYS.map(([action, key]) => (
          <div key={key} className="flex justify-between gap-4">
            <dt>{t(action)}</dt>
            <dd>
              <Kbd>{key}</Kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  )
}
