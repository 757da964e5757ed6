import { type RefObject, useEffect, useRef, useState } from 'react'
import { PASSAGES } from './text-index'

/** Choosing a whole passage to comment on, for those who cannot easily drag a selection. */
export interface Picker {
  active: boolean
  start: () => void
  stop: () => void
}

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 }

function passagesOf(text: Element): Element[] {
  return [...text.querySelectorAll(PASSAGES)]
}

function select(passage: Element | undefined): void {
  if (!passage) return
  getSelection()?.selectAllChildren(passage)
  passage.scrollIntoView({ block: 'nearest' })
}

export function usePicker(text: RefObject<HTMLElement | null>): Picker {
  const [active, setActive] = useState(false)
  const position = useRef(0)

  useEffect(() => {
    const root = text.current
    if (!active || !root) return
    const passages = passagesOf(root)
    const isInView = (passage: Element | undefined): boolean => {
      const top = passage?.getBoundingClientRect().top ?? -1
      return top >= 0 && top < innerHeight
    }
    if (!isInView(passages[position.current])) position.current = Math.max(passages.findIndex(isInView), 0)
    root.focus({ preventScroll: true })
    if (!matchMedia('(pointer: coarse)').matches) select(passages[position.current])

    function onKeyDown(event: KeyboardEvent): void {
      if (event.key === 'Escape') {
        getSelection()?.removeAllRanges()
        setActive(false)
      }
      const step = STEPS[event.key]
      if (!step || event.shiftKey) return
      event.preventDefault()
      position.current = Math.min(Math.max(position.current + step, 0), passages.length - 1)
      select(passages[position.current])
    }
    root.addEventListener('keydown', onKeyDown)
    return () => root.removeEventListener('keydown', onKeyDown)
  }, [active, text])

  return { active, start: () => setActive(true), stop: () => setActive(false) }
}
