import { type RefObject, useEffect, useState } from 'react'

/** Turns true, for good, once the element is within this many screens of being seen. */
export function useNearScreen(element: RefObject<Element | null>, screens = 1): boolean {
  const [near, setNear] = useState(false)
  useEffect(() => {
    if (near || !element.current) return
    const observer = new IntersectionObserver(
      (entries) => {
        if (entries.some((entry) => entry.isIntersecting)) setNear(true)
      },
      { rootMargin: `${screens * 100}% 0px` },
    )
    observer.observe(element.current)
    return () => observer.disconnect()
  }, [element, near, screens])
  return near
}
