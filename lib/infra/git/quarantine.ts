import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises'
import { hostname, tmpdir } from 'node:os'
import { join } from 'node:path'
import { ActgateError } from '@/lib/domain/errors'
import type { Repository } from './repository'

export type Quarantine = { gitDirectory: string; discard(): Promise<void> }

/** A process id follows. It means something only on one machine, and containers may share a folder. */
const PREFIX = `actgate-stage-${hostname().replace(/\W/g, '')}-`

/**
 * A temporary bare repository that can read the objects of `repository`. What git writes there stays there,
 * and none of the real repository's configuration, attributes or hooks apply.
 */
export async function openQuarantine(repository: Repository): Promise<Quarantine> {
  const gitDirectory = await mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`)).catch(refuse)
  const discard = (): Promise<void> => remove(gitDirectory)
  const config = [
    '[core]',
    'repositoryFormatVersion = 1',
    'bare = true',
    'fsync = none',
    'protectHFS = true',
    'protectNTFS = true',
    '[extensions]',
    `objectFormat = ${repository.objectFormat}`,
  ]
  try {
    await mkdir(join(gitDirectory, 'objects', 'info'), { recursive: true })
    await mkdir(join(gitDirectory, 'refs'))
    await writeFile(join(gitDirectory, 'HEAD'), 'ref: refs/heads/unborn\n')
    await writeFile(join(gitDirectory, 'config'), `${config.join('\n')}\n`)
    const objects = join(repository.commonDirectory, 'objects')
    await writeFile(join(gitDirectory, 'objects', 'info', 'alternates'), objects)
  } catch (error) {
    await discard()
    refuse(error)
  }
  return { gitDirectory, discard }
}

/**
 * Removes the temporary repositories that killed servers left behind. Call it before this process stages any patch: a killed
 * server may have had the same process id, so folders with this process's id are removed too.
 */
export async function removeAbandonedQuarantines(): Promise<void> {
  const names = await readdir(tmpdir()).catch(() => [])
  for (const name of names.filter((each) => each.startsWith(PREFIX))) {
    const pid = Number.parseInt(name.slice(PREFIX.length), 10)
    // Another user's cannot be removed, and is no reason not to start.
    if (pid === process.pid || hasEnded(pid)) await remove(join(tmpdir(), name)).catch(() => {})
  }
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0)
    return false
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 })
}

function refuse(error: unknown): never {
  const cause = error instanceof Error ? error.message : String(error)
  throw new ActgateError('unavailable', `Could not write to the temporary folder ${tmpdir()}: ${cause}`)
}
