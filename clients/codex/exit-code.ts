import { closeSync, fstatSync, openSync, readSync } from 'node:fs'

/** A command's record holds its output too, which Codex cuts to far less than this. */
const SEARCHED_BYTES = 2 * 1024 * 1024

/** Codex gives a hook only a command's output. Its transcript has the exit code by then. */
export function exitCodeInTranscript(file: string, callId: string): number | undefined {
  try {
    const lines = readEnd(file).split('\n')
    const record = lines.findLast(
      (line) => line.includes('"item_completed"') && line.includes(JSON.stringify(callId)),
    )
    // Inside the output, which is a JSON string, every quote is escaped.
    const code = /[{,]"exit_code":(-?\d+)/.exec(record ?? '')?.[1]
    return code === undefined ? undefined : Number(code)
  } catch {
    return undefined
  }
}

function readEnd(file: string): string {
  const descriptor = openSync(file, 'r')
  try {
    const { size } = fstatSync(descriptor)
    const end = Buffer.alloc(Math.min(size, SEARCHED_BYTES))
    readSync(descriptor, end, 0, end.length, size - end.length)
    return end.toString()
  } finally {
    closeSync(descriptor)
  }
}
