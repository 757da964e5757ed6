import { lstatSync, mkdirSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'
import { CLIENTS } from '@/clients'
import { realPath } from '../connection/checkout'
import { configurationFolder, stateFolder } from '../connection/files'
import type { Job } from './job'

/** The run's folder in which files last. It is made on first use, and only its owner may enter it. */
export function scratchFolderOf(runId: string): string {
  const folder = join(realPath(tmpdir()), `actgate-${runId.replace(/\W/g, '_')}`)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const status = lstatSync(folder)
  if (!status.isDirectory() || status.uid !== process.getuid?.())
    throw new Error(`${folder} belongs to someone else`)
  return folder
}

/** The parts of a job that follow from this machine. */
export function placesOfJob(
  root: string,
  alsoHidden: readonly string[] = [],
): Pick<Job, 'home' | 'temporaryFolders' | 'hidden'> {
  const home = homedir()
  const { ACTGATE_DATA, XDG_DATA_HOME } = process.env
  const dataHomes = [XDG_DATA_HOME, join(home, '.local/share'), join(home, 'Library/Application Support')]
  const hidden = [
    configurationFolder(),
    stateFolder(),
    ...dataHomes.map((folder) => folder && join(folder, 'actgate')),
    ACTGATE_DATA?.trim(),
    ...Object.values(CLIENTS).flatMap((client) => client.hiddenFromSandbox?.(home, process.env) ?? []),
    ...alsoHidden,
  ]
  const real = (paths: readonly (string | undefined)[]): string[] => [
    ...new Set(paths.flatMap((path) => (path ? realPath(path) : []))),
  ]
  return {
    home: realPath(home),
    temporaryFolders: real([tmpdir(), '/tmp', '/var/tmp']),
    hidden: real(hidden).filter((path) => path !== root),
  }
}
