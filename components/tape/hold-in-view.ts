const READER_INPUT = ['wheel', 'touchstart', 'keydown', 'pointerdown']
const HOLD_MS = 10_000

/**
 * Scrolls the page to an element and keeps it there while the page is still loading around it, until the
 * reader takes over. Returns a function that lets go.
 */
export function holdInView(panel: HTMLElement, find: () => Element | null | undefined): () => void {
  const holding = new AbortController()
  const release = (): void => holding.abort()
  const observer = new ResizeObserver(show)

  function show(): void {
    panel.scrollIntoView({ block: 'nearest' })
    const box = find()?.getBoundingClientRect()
    if (box && (box.top < 0 || box.bottom > innerHeight)) scrollBy(0, box.top - innerHeight / 4)
  }

  observer.observe(document.body)
  observer.observe(panel)
  const timer = setTimeout(release, HOLD_MS)
  for (const type of READER_INPUT) addEventListener(type, release, { passive: true, signal: holding.signal })
  holding.signal.addEventListener('abort', () => {
    observer.disconnect()
    clearTimeout(timer)
  })
  return release
}
