'use client'

import { Check, Copy } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, type ReactNode, useEffect, useState } from 'react'
import { Button, type ButtonStyle } from './button'
import { toast } from './toast'

const CONFIRMATION_MS = 2000

async function copyText(text: string): Promise<void> {
  if (navigator.clipboard) {
    return navigator.clipboard.writeText(text)
  }
  // A server on a team's own network is often plain HTTP, where there is no clipboard API.
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text)
    event.preventDefault()
  }
  document.addEventListener('copy', fill)
  const copied = document.execCommand('copy')
  document.removeEventListener('copy', fill)
  if (!copied) {
    throw new Error('The browser refused to copy')
  }
}

interface CopyButtonProps extends ButtonStyle {
  text: string
  label?: string
  /** Without it the button is an icon, and the label is only its accessible name. */
  showLabel?: boolean
}

export function CopyButton({ text, label, showLabel, ...style }: CopyButtonProps): ReactElement {
  const t = useTranslations('common')
  const [copied, setCopied] = useState(false)
  const name = label ?? t('copy')

  useEffect(() => {
    if (!copied) return
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS)
    return () => clearTimeout(timer)
  }, [copied])

  function copy(): void {
    copyText(text).then(
      () => setCopied(true),
      () => toast.error(t('copyFailed')),
    )
  }

  return (
    <Button
      variant="ghost"
      size={showLabel ? 'sm' : 'icon'}
      aria-label={name}
      title={name}
      onClick={copy}
      {...style}
    >
      {copied ? <Check aria-hidden className="text-success" /> : <Copy aria-hidden />}
      {showLabel && name}
      <span aria-live="polite" className="sr-only">
        {copied && t('copied')}
      </span>
    </Button>
  )
}

/** Browsers break a line after a hyphen, which would split `--flag` in two. */
function unbroken(text: string): ReactNode[] {
  return text.split(/(?<=\s)(--?[\w-]{1,24})/).map((part, index) =>
    index % 2 === 1 ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one text never move.
      <span key={index} className="whitespace-nowrap">
        {part}
      </span>
    ) : (
      part
    ),
  )
}

/** A command or a secret, shown whole, with a button that copies it. */
export function CopyBlock({ text, label }: { text: string; label?: string }): ReactElement {
  return (
    <div className="relative flex items-start gap-2 rounded-md border bg-subtle py-1 pr-1 pl-3 text-left">
      <code className="wrap-anywhere min-w-0 flex-1 self-center whitespace-pre-wrap py-1 text-[0.8125rem]">
        {unbroken(text)}
      </code>
      <CopyButton text={text} label={label} />
    </div>
  )
}
