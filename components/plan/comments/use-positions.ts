import {
  type RefObject,
  useCallback,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'
import type { Anchor } from './anchor'
import { indexText, type TextIndex } from './text-index'

/** Distances are from the top left corner of the text. */
export interface CommentPosition {
  range: Range
  top: number
  bottom: number
  left: number
}

/** Null for a comment whose text is gone. */
export type CommentPositions = ReadonlyMap<string, CommentPosition | null>

function placeOf(range: Range, text: Element): CommentPosition {
  const origin = text.getBoundingClientRect()
  const { top, bottom, left } = range.getBoundingClientRect()
  return { range, top: top - origin.top, bottom: bottom - origin.top, left: left - origin.left }
}

/** Where each comment lies. It follows the text as it wraps and as its code is coloured, and never changes it. */
export function usePositions(
  text: RefObject<HTMLElement | null>,
  comments: readonly (Anchor & { id: string })[],
): { places: CommentPositions; index: () => TextIndex | null } {
  const cached = useRef<TextIndex | null>(null)
  const [places, setPositions] = useState<CommentPositions>(new Map())

  const index = useCallback((): TextIndex | null => {
    cached.current ??= text.current && indexText(text.current)
    return cached.current
  }, [text])

  const measure = useEffectEvent((): void => {
    const root = text.current
    if (!root || comments.length + places.size === 0) return
    const found = comments.map((comment) => {
      const range = index()?.rangeOf(comment)
      return [comment.id, range ? placeOf(range, root) : null] as const
    })
    setPositions(new Map(found))
  })

  const ids = comments.map(({ id }) => id).join()
  // biome-ignore lint/correctness/useExhaustiveDependencies: typing in a comment does not move it.
  useLayoutEffect(() => measure(), [ids])

  useEffect(() => {
    if (!text.current) return
    const resizes = new ResizeObserver(() => measure())
    const mutations = new MutationObserver(() => {
      cached.current = null
      measure()
    })
    resizes.observe(text.current)
    mutations.observe(text.current, { childList: true, characterData: true, subtree: true })
    return () => {
      resizes.disconnect()
      mutations.disconnect()
    }
  }, [text])

  return { places, index }
}
