'use client'

import { Dialog as Base } from '@base-ui/react/dialog'
import { X } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { Button } from './button'
import { cn } from './cn'

interface DialogProps {
  title: ReactNode
  description?: ReactNode
  /** A button that opens it. Leave it out to control `open` yourself. */
  trigger?: ReactElement
  open?: boolean
  onOpenChange?: (open: boolean) => void
  /** Leaves out the button in the corner, for a dialog that must be closed with care. */
  hasNoCloseButton?: boolean
  className?: string
  children: ReactNode
}

/** A click outside does not close it, since that would discard what was typed or is shown only once. */
export function Dialog({
  title,
  description,
  trigger,
  open,
  onOpenChange,
  hasNoCloseButton,
  className,
  children,
}: DialogProps): ReactElement {
  const t = useTranslations('common')
  return (
    <Base.Root disablePointerDismissal open={open} onOpenChange={(next) => onOpenChange?.(next)}>
      {trigger && <Base.Trigger render={trigger} />}
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 bg-scrim" />
        <Base.Viewport className="fixed inset-0 flex items-end justify-center p-3 sm:items-start sm:pt-[12vh]">
          <Base.Popup
            className={cn(
              'relative max-h-full w-full max-w-md overflow-y-auto rounded-xl border bg-surface p-5 shadow-popup outline-none',
              className,
            )}
          >
            <Base.Title className="pr-8 font-semibold text-base">{title}</Base.Title>
            {description && (
              <Base.Description className="wrap-anywhere mt-1 text-muted">{description}</Base.Description>
            )}
            <div className="mt-4">{children}</div>
            <Base.Close
              hidden={hasNoCloseButton}
              render={
                <Button
                  variant="ghost"
                  size="icon"
                  aria-label={t('close')}
                  className="absolute top-3 right-3"
                />
              }
            >
              <X aria-hidden />
            </Base.Close>
          </Base.Popup>
        </Base.Viewport>
      </Base.Portal>
    </Base.Root>
  )
}

/** Cancel, followed by the dialog's own buttons. */
export function DialogActions({ children }: { children: ReactNode }): ReactElement {
  const t = useTranslations('common')
  return (
    <div className="mt-5 flex flex-wrap justify-end gap-2">
      <Base.Close render={<Button />}>{t('cancel')}</Base.Close>
      {children}
    </div>
  )
}
