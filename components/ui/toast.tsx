'use client'

import { Toast } from '@base-ui/react/toast'
import { CircleAlert, CircleCheck, TriangleAlert, X } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { MaskedTextContext } from '@/lib/client/use-action'
import { buttonClass } from './button'

const manager = Toast.createToastManager()

export const toast = {
  success(title: string): void {
    manager.add({ title, type: 'success' })
  },
  error(title: string): void {
    manager.add({ title, type: 'error', timeout: 10_000 })
  },
}

/** Warns the person whenever the server has masked a part of what they sent. */
export function MaskedTextWarning({ children }: { children: ReactNode }): ReactElement {
  const t = useTranslations('common')
  const warn = (): void => void manager.add({ title: t('masked'), type: 'warning', timeout: 15_000 })
  return <MaskedTextContext value={warn}>{children}</MaskedTextContext>
}

function Toasts(): ReactElement[] {
  const t = useTranslations('common')
  return Toast.useToastManager().toasts.map((item) => (
    <Toast.Root
      key={item.id}
      toast={item}
      className="flex items-center gap-2.5 rounded-lg border bg-surface py-1.5 pr-1.5 pl-3 shadow-popup data-limited:hidden"
    >
      {item.type === 'error' && <CircleAlert aria-hidden className="size-4 shrink-0 text-danger" />}
      {item.type === 'warning' && <TriangleAlert aria-hidden className="size-4 shrink-0 text-warning" />}
      {item.type === 'success' && <CircleCheck aria-hidden className="size-4 shrink-0 text-success" />}
      <Toast.Title render={<p />} className="min-w-0 flex-1" />
      <Toast.Close
        aria-label={t('close')}
        aria-hidden={false}
        className={buttonClass({ variant: 'ghost', size: 'icon' })}
      >
        <X aria-hidden />
      </Toast.Close>
    </Toast.Root>
  ))
}

export function Toaster(): ReactElement {
  const t = useTranslations('common')
  return (
    <Toast.Provider toastManager={manager}>
      <Toast.Portal>
        <Toast.Viewport
          aria-label={t('notifications')}
          className="fixed inset-x-3 top-14 z-10 flex flex-col gap-2 sm:left-auto sm:w-96"
        >
          <Toasts />
        </Toast.Viewport>
      </Toast.Portal>
    </Toast.Provider>
  )
}
