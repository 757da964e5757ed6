'use client'

import { usePathname } from 'next/navigation'
import { createContext, type ReactElement, type ReactNode, useCallback, useContext, useState } from 'react'

type DrawDialog = (close: () => void) => ReactNode

const DialogContext = createContext<(draw: DrawDialog) => void>(() => {})

/** Holds a dialog above the page, so that it keeps its text when a live update removes the row that opened it. */
export function DialogHost({ children }: { children: ReactNode }): ReactElement {
  const pathname = usePathname()
  const [shown, setShown] = useState<{ draw: DrawDialog; pathname: string } | null>(null)
  const open = useCallback((draw: DrawDialog) => setShown({ draw, pathname }), [pathname])
  if (shown && shown.pathname !== pathname) setShown(null)
  return (
    <DialogContext value={open}>
      {children}
      {shown?.draw(() => setShown((current) => (current === shown ? null : current)))}
    </DialogContext>
  )
}

export function useOpenDialog(): (draw: DrawDialog) => void {
  return useContext(DialogContext)
}
