import { lstatSync, mkdirSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { CLIENTS } from '@/clients'
import type { Rewriting } from '@/clients/descriptor'
import { realPath } from '../connection/checkout'
import { configurationFolder, readJsonFile, stateFolder } from '../connection/files'
import { isWithin, type Job } from './job'

/** The run's scratch folder, where a sandboxed command's writes are kept. It is created on first use, for its owner only. */
export function scratchFolderOf(runId: string): string {
  const folder = join(realPath(tmpdir()), `actgate-${runId.replace(/\W/g, '_')}`)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const status = lstatSync(folder)
  if (!status.isDirectory() || status.uid !== process.getuid?.())
    throw new Error(`${folder} belongs to someone else`)
  return folder
}

interface SandboxSettings {
  sandbox?: { filesystem?: { denyRead?: string[]; allowRead?: string[] } }
}

/** The paths that the user hides from commands in their client's own sandbox, unless they make an exception below one. */
export function deniedReads(root: string, rewriting: Rewriting | undefined): string[] {
  const home = homedir()
  const listed = (key: 'denyRead' | 'allowRead'): string[] =>
    (rewriting?.sandboxSettings?.(home, root, process.env) ?? []).flatMap((file) => {
      const paths = readJsonFile<SandboxSettings>(file)?.sandbox?.filesystem?.[key]
      const base = isWithin(file, root) ? root : dirname(file)
      return (Array.isArray(paths) ? paths : []).map((path) =>
        resolve(
          base,
          String(path)
            .replace(/^~(?=\/|$)/, () => home)
            .replace(/\/\*\*$/, ''),
        ),
      )
    })
  const allowed = listed('allowRead').filter((path) => path !== root)
  return listed('denyRead').filter((denied) => !allowed.some((path) => isWithin(path, denied)))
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
