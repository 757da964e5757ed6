'use client'

import { useTranslations } from 'next-intl'
import { useEffect } from 'react'
import { toast } from '@/components/ui/toast'

/**
 * A button that moves under a resting pointer this soon after a scroll, a key or a click counts as moved by the person, and
 * not by a live update.
 */
const OWN_MOVE_MS = 3000

function approvalAt({ target }: Event): Element | null {
  return target instanceof Element ? target.closest('[data-approval]') : null
}

function holds(element: Element, { clientX: x, clientY: y }: PointerEvent): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect()
  return x >= left && x <= right && y >= top && y <= bottom
}

function guardApprovals(onRefused: () => void, signal: AbortSignal): void {
  let last: PointerEvent | null = null
  let aimedAt: Element | null = null
  let ownMoveAt = Number.NEGATIVE_INFINITY
  let isMouse = false

  function follow(event: PointerEvent): void {
    isMouse = event.pointerType === 'mouse'
    const approval = approvalAt(event)
    const isDeliberate =
      !last || performance.now() - ownMoveAt < OWN_MOVE_MS || !approval || !holds(approval, last)
    if (approval !== aimedAt) aimedAt = isDeliberate ? approval : null
    if (last?.clientX !== event.clientX || last.clientY !== event.clientY)
      ownMoveAt = Number.NEGATIVE_INFINITY
    last = event
  }

  function check(event: MouseEvent): void {
    const approval = approvalAt(event)
    ownMoveAt = performance.now()
    // A click from the keyboard has no detail.
    if (!approval || approval === aimedAt || !isMouse || event.detail === 0) return
    event.stopPropagation()
    aimedAt = approval
    onRefused()
  }

  const options = { capture: true, passive: true, signal }
  for (const type of ['pointerover', 'pointermove', 'pointerdown'] as const)
    addEventListener(type, follow, options)
  for (const type of ['wheel', 'keydown'])
    addEventListener(type, () => (ownMoveAt = performance.now()), options)
  addEventListener('click', check, options)
}

/** Ignores a click on anything marked `data-approval` that a live update has moved under the pointer. */
export function ApprovalGuard(): null {
  const message = useTranslations('shell')('moved')
  useEffect(() => {
    const guarding = new AbortController()
    guardApprovals(() => toast.warning(message), guarding.signal)
    return () => guarding.abort()
  }, [message])
  return null
}
