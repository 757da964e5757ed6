import { closeSync, fstatSync, mkdirSync, mkdtempSync, openSync, readSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { invocationHere } from './invocation'
import type { Job } from './job'
import { runInSandbox } from './run'

export interface Captured {
  exitCode: number
  /** Standard output and standard error together. Of a long output, only both ends. */
  output: string
}

const KEPT_AT_EACH_END = 15_000

/** Runs a job to its end with this process's environment, and gives what it printed. */
export async function runAndCapture(job: Job, cwd: string, stop: AbortSignal): Promise<Captured> {
  mkdirSync(job.method.layersFolder, { recursive: true, mode: 0o700 })
  const folder = mkdtempSync(join(job.method.layersFolder, `${process.pid}-`))
  const file = openSync(join(folder, 'output'), 'a+')
  try {
    const { exitCode, cleanUp } = await runInSandbox(
      job,
      invocationHere(cwd),
      { stdout: file, stderr: file },
      stop,
    )
    cleanUp()
    const { size } = fstatSync(file)
    const read = (position: number, length: number): string => {
      const bytes = Buffer.alloc(length)
      return bytes.toString('utf8', 0, readSync(file, bytes, 0, length, position))
    }
    const isLong = size > 2 * KEPT_AT_EACH_END
    const output = isLong
      ? `${read(0, KEPT_AT_EACH_END)}\n[…]\n${read(size - KEPT_AT_EACH_END, KEPT_AT_EACH_END)}`
      : read(0, size)
    return { exitCode, output }
  } finally {
    closeSync(file)
    rmSync(folder, { recursive: true, force: true })
  }
}
