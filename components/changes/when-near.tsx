'use client'

import { type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react'
import { SkeletonLines } from '@/components/ui/skeleton'

/** Content must stay near the screen this long before it loads, so that fast scrolling loads nothing on the way. */
const SETTLE_MS = 80

/** Draws its children only near the screen, and holds their place while they are away. */
export function WhenNear({ estimate, children }: { estimate: number; children: ReactNode }): ReactElement {
  const box = useRef<HTMLDivElement>(null)
  const [near, setNear] = useState(false)
  const [height, setHeight] = useState(estimate)
  const [drawn, setDrawn] = useState(false)

  useEffect(() => {
    if (!box.current) return
    let timer: ReturnType<typeof setTimeout> | undefined
    const observer = new IntersectionObserver(
      (entries) => {
        const entry = entries.at(-1)
        clearTimeout(timer)
        if (entry?.isIntersecting) {
          timer = setTimeout(() => setNear(true), SETTLE_MS)
        } else if (entry) {
          setHeight(entry.boundingClientRect.height)
          setNear(false)
          setDrawn(false)
        }
      },
      { rootMargin: '150% 0px' },
    )
    observer.observe(box.current)
    return () => {
      clearTimeout(timer)
      observer.disconnect()
    }
  }, [])

  // The children are empty for a moment while they load, and the page must not jump then.
  useEffect(() => {
    const content = box.current?.firstElementChild
    if (!near || !content) return
    const observer = new ResizeObserver(() => {
      setDrawn(content.clientHeight > 0)
      if (content.clientHeight > 0) setHeight(content.clientHeight)
    })
    observer.observe(content)
    return () => observer.disconnect()
  }, [near])

  return (
    <div ref={box} className="relative" style={{ minHeight: height }}>
      {near && <div>{children}</div>}
      {near && !drawn && <SkeletonLines className="absolute inset-0 overflow-clip" />}
    </div>
  )
}
