import { type RefObject, useEffect, useEffectEvent, useState } from 'react'

/** Long enough that a drag does not flicker, and that a tap lands before the selection that it clears is gone. */
const SETTLE_MS = 150

function selectedIn(text: Element | null): Range | null {
  const selection = getSelection()
  if (!text || !selection || selection.isCollapsed) return null
  const range = selection.getRangeAt(0)
  return text.contains(range.startContainer) ? range.cloneRange() : null
}

function startsComment(event: KeyboardEvent, text: Element | null): boolean {
  const { target, key } = event
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return false
  const isOnText = target.contains(text) || text?.contains(target)
  if (!isOnText) return false
  if (key === 'Enter') return !target.closest('a, button')
  return key === 'Process' || /^\S$/u.test(key)
}

/** The selection in the text, once it has settled. Typing over it calls `onType`, which should focus a field. */
export function useSelection(
  text: RefObject<HTMLElement | null>,
  onType: (range: Range) => void,
): Range | null {
  const [selected, setSelected] = useState<Range | null>(null)

  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    const range = selectedIn(text.current)
    if (!range || !startsComment(event, text.current)) return
    // The key goes on to that field, and to no shortcut.
    event.stopPropagation()
    if (event.key === 'Enter') event.preventDefault()
    onType(range)
  })

  useEffect(() => {
    const listening = new AbortController()
    const { signal } = listening
    let timer: number | undefined
    function settle(): void {
      clearTimeout(timer)
      timer = window.setTimeout(() => setSelected(selectedIn(text.current)), SETTLE_MS)
    }
    document.addEventListener('selectionchange', settle, { signal })
    window.addEventListener('keydown', (event) => onKeyDown(event), { signal, capture: true })
    return () => {
      clearTimeout(timer)
      listening.abort()
    }
  }, [text])

  return selected
}
