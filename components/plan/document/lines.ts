/** The block that holds a line of the plan. */
export function blockAt(text: Element, line: number): HTMLElement | undefined {
  return [...text.querySelectorAll<HTMLElement>('[data-line]')].findLast(
    (block) => Number(block.dataset.line) <= line,
  )
}

/** Moves the keyboard along with the view. */
export function goTo(element: HTMLElement | null | undefined): void {
  if (!element) return
  if (element.tabIndex < 0) element.tabIndex = -1
  element.focus({ preventScroll: true })
  element.scrollIntoView({ block: 'start' })
}

export function goToLine(text: Element | null, line: number): void {
  if (text) goTo(blockAt(text, line))
}
