import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, writeSync } from 'node:fs'
import { constants } from 'node:os'
import { join } from 'node:path'
import { listPaths } from '@/lib/domain/paths/list'
import { SANDBOX_TEXT } from '@/lib/i18n/catalogs/sandbox'
import { translator } from '@/lib/i18n/translate'
import { causeOf } from '../hook/text'
import { changedFiles } from './changes'
import type { Invocation, Job, Output } from './job'
import { OutputKeeper } from './keep'
import { launch } from './launch'

/** What a shell answers for a command that it found and could not start. */
export const COULD_NOT_START = 126
const COPY_EVERY_MS = 300
const LEAVES_JOB_RUNNING = /[^&]&\s*(?:disown\b.*|echo .*)?\s*$/

export interface Finished {
  exitCode: number
  /** Removes what the command wrote. After a large build that takes a while, so it need not hold up the answer. */
  cleanUp(): void
}

/** Runs a job's command in the sandbox until it ends or `stop` aborts, and then tells the agent what became of it. */
export async function runInSandbox(
  job: Job,
  invocation: Invocation,
  output: Output,
  stop: AbortSignal,
): Promise<Finished> {
  const t = translator(SANDBOX_TEXT, job.language)
  const tell = (line: string): void => {
    try {
      writeSync(output.stderr, `\n${line}\n`)
    } catch {
      // Whoever ran the command has gone.
    }
  }
  let folder: string | undefined
  const cleanUp = (): void => removeLayers(folder)
  try {
    mkdirSync(job.method.layersFolder, { recursive: true, mode: 0o700 })
    folder = mkdtempSync(join(job.method.layersFolder, `${process.pid}-`))
    const { child, layers, hasRun } = launch(job, invocation, output, folder)
    const keeper = new OutputKeeper(job, layers)
    const copying = setInterval(() => attempt(() => keeper.copyFiles()), COPY_EVERY_MS)
    const endAll = (): void => void attempt(() => child.pid && process.kill(-child.pid, 'SIGKILL'))
    stop.addEventListener('abort', endAll)
    const [code, signal] = await once(child, 'exit').finally(() => clearInterval(copying))
    stop.removeEventListener('abort', endAll)
    // On Linux the kernel has ended the command's children together with their namespace.
    if (job.method.kind === 'seatbelt') endAll()
    if (signal === null && !hasRun()) {
      tell(t('couldNotStart', { cause: '' }))
      return { exitCode: COULD_NOT_START, cleanUp }
    }

    const failure = attempt(() => keeper.copyAll())
    if (failure) tell(t('outputNotKept', { cause: failure }))
    const exitCode = code ?? 128 + constants.signals[signal as NodeJS.Signals]
    const changed = await changedFiles(job.root, layers)
    const dropped = keeper.dropped()
    const failed = job.method.kind === 'overlay' ? 'failed' : 'failedReadOnly'
    const lines = [
      ...(changed.length > 0 ? [t('notKept', { paths: listPaths(changed) })] : []),
      ...(dropped.length > 0 ? [t('dropped', { paths: listPaths(dropped), scratch: job.scratch })] : []),
      ...(LEAVES_JOB_RUNNING.test(job.command) ? [t('backgroundEnded')] : []),
      ...(exitCode === 0 ? [] : [t(failed)]),
    ]
    if (lines.length > 0) tell(lines.join('\n'))
    return { exitCode, cleanUp }
  } catch (error) {
    tell(t('couldNotStart', { cause: ` (${causeOf(error)})` }))
    return { exitCode: COULD_NOT_START, cleanUp }
  }
}

/** The cause of the failure, or null. */
function attempt(action: () => unknown): string | null {
  try {
    action()
    return null
  } catch (error) {
    return causeOf(error)
  }
}

/**
 * Removes a sandbox's temporary folder. `chmod` comes first, because an overlay leaves a subfolder that even its owner may
 * not enter, and the command may have left more.
 */
export function removeLayers(folder: string | undefined): void {
  if (folder) spawnSync('/bin/sh', ['-c', 'chmod -R u+rwX "$0"; rm -rf "$0"', folder], { stdio: 'ignore' })
}
