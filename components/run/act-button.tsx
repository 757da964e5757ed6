'use client'

import {
  createContext,
  type ReactElement,
  type ReactNode,
  type RefObject,
  useContext,
  useEffect,
  useRef,
} from 'react'

/** Does all that a click on Act does. It rejects with the reason when Act is refused or disabled. */
type Press = () => Promise<unknown>

const ActButtonContext = createContext<RefObject<Press | null>>({ current: null })

/** Lets `Act` typed in the conversation carry the paths and comments that the reviewer has edited. */
export function ActButtonScope({ children }: { children: ReactNode }): ReactElement {
  return <ActButtonContext value={useRef(null)}>{children}</ActButtonContext>
}

export function useOfferActButton(press: Press): void {
  const offered = useContext(ActButtonContext)
  useEffect(() => {
    offered.current = press
    return () => {
      offered.current = null
    }
  }, [offered, press])
}

export function useActButton(): RefObject<Press | null> {
  return useContext(ActButtonContext)
}
