import type { Page } from '@playwright/test'

/** Errors that the page logs, refusals by its Content-Security-Policy among them. */
export function watchErrors(page: Page) {
  const errors: string[] = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  return errors
}
