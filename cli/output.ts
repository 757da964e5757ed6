import { describeDatabaseFailure } from '@/lib/infra/database/failures'

export interface OutputOptions {
  json?: boolean
}

/** Prints `data` as one line of JSON under `--json`, and `text` otherwise. */
export function print(options: OutputOptions, data: unknown, text: string): void {
  process.stdout.write(`${options.json ? JSON.stringify(data) : text}\n`)
}

export function failureLine(error: unknown): string {
  const failure = describeDatabaseFailure(error) ?? error
  const message = failure instanceof Error ? failure.message : String(failure)
  const lines = message.split('\n').map((line) => line.trim())
  return `actgate: ${lines.filter(Boolean).join(' ')}\n`
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}
