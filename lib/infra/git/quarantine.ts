import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Repository } from './repository'

export type Quarantine = { gitDirectory: string; discard(): Promise<void> }

/**
 * A temporary bare repository that can read the objects of `repository`. What git writes there stays there,
 * and none of the real repository's configuration, attributes or hooks apply.
 */
export async function openQuarantine(repository: Repository): Promise<Quarantine> {
  const gitDirectory = await mkdtemp(join(tmpdir(), 'actgate-stage-'))
  const discard = (): Promise<void> => rm(gitDirectory, { recursive: true, force: true, maxRetries: 3 })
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
    await Promise.all([
      mkdir(join(gitDirectory, 'refs')),
      writeFile(join(gitDirectory, 'HEAD'), 'ref: refs/heads/unborn\n'),
      writeFile(join(gitDirectory, 'config'), `${config.join('\n')}\n`),
      writeFile(
        join(gitDirectory, 'objects', 'info', 'alternates'),
        join(repository.commonDirectory, 'objects'),
      ),
    ])
  } catch (error) {
    await discard()
    throw error
  }
  return { gitDirectory, discard }
}
