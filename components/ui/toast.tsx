'use client'

import { CircleAlert, CircleCheck, TriangleAlert, X } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import { MaskedTextContext } from '@/lib/client/use-action'
import { Button } from './button'
import { cn } from './cn'

const MOST_SHOWN = 3
const KINDS = {
  success: { icon: CircleCheck, colour: 'text-success', lastsMs: 5000 },
  warning: { icon: TriangleAlert, colour: 'text-warning', lastsMs: 15_000 },
  error: { icon: CircleAlert, colour: 'text-danger', lastsMs: 10_000 },
}

interface Message {
  id: number
  kind: keyof typeof KINDS
  text: ReactNode
}

let lastId = 0
let show: (message: Message) => void = () => {}

function toaster(kind: Message['kind']): (text: ReactNode) => void {
  return (text) => {
    lastId += 1
    show({ id: lastId, kind, text })
  }
}

export const toast = { success: toaster('success'), warning: toaster('warning'), error: toaster('error') }

/** Warns the person whenever the server has masked a part of what they sent. */
export function MaskedTextWarning({ children }: { children: ReactNode }): ReactElement {
  const t = useTranslations('common')
  return <MaskedTextContext value={() => toast.warning(t('masked'))}>{children}</MaskedTextContext>
}

/** It stays for as long as the pointer or the focus is on it. */
function Toast({ message, onClose }: { message: Message; onClose: () => void }): ReactElement {
  const t = useTranslations('common')
  const { icon: Icon, colour, lastsMs } = KINDS[message.kind]
  const closeUnlessHeld = useEffectEvent(() => {
    if (!document.querySelector(`[data-toast="${message.id}"]:is(:hover, :focus-within)`)) onClose()
  })
  useEffect(() => {
    const timer = setInterval(() => closeUnlessHeld(), lastsMs)
    return () => clearInterval(timer)
  }, [lastsMs])
  return (
    <div
      data-toast={message.id}
      className="flex items-center gap-2.5 rounded-lg border bg-surface py-1.5 pr-1.5 pl-3 shadow-popup"
    >
      <Icon aria-hidden className={cn('size-4 shrink-0', colour)} />
      <p className="min-w-0 flex-1">{message.text}</p>
      <Button variant="ghost" size="icon" aria-label={t('close')} onClick={onClose}>
        <X aria-hidden />
      </Button>
    </div>
  )
}

export function Toaster(): ReactElement {
  const t = useTranslations('common')
  const [messages, setMessages] = useState<Message[]>([])
  useEffect(() => {
    show = (message) => setMessages((current) => [message, ...current].slice(0, MOST_SHOWN))
  }, [])
  return (
    <section
      aria-label={t('notifications')}
      aria-live="polite"
      className="fixed inset-x-3 top-14 z-10 flex flex-col gap-2 sm:left-auto sm:w-96"
    >
      {messages.map((message) => (
        <Toast
          key={message.id}
          message={message}
          onClose={() => setMessages((current) => current.filter((each) => each !== message))}
        />
      ))}
    </section>
  )
}
