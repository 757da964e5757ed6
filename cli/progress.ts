const INTERVAL_MS = 200

export interface Progress {
  show(text: string): void
  clear(): void
}

/** One line on a terminal's standard error, for work that takes more than a moment. */
export function startProgress(): Progress {
  let shownAt = Date.now()
  const write = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`)
  }
  return {
    show(text) {
      if (Date.now() - shownAt < INTERVAL_MS) return
      shownAt = Date.now()
      write(text)
    },
    clear: () => write(''),
  }
}
