import { accessSync, chmodSync, constants } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { packageRoot } from '@/lib/infra/package-root'
import { realPath } from '../connection/checkout'
import { configurationFolder } from '../connection/files'
import { writeText } from './files/text'
import { shellWord } from './shell-word'

/** How a client's settings start Actgate. */
export interface Launcher {
  /** Quoted words for a shell. */
  shell: string
  command: string
  /** The arguments of `command` that run Actgate with these words. */
  argumentsFor(...words: string[]): string[]
}

/** Package managers point these at a versioned path, which an upgrade removes. */
const LASTING_NODES = ['/opt/homebrew/bin/node', '/home/linuxbrew/.linuxbrew/bin/node', '/usr/local/bin/node']
const SHARED_PROGRAM = '"$HOME/.config/actgate/bin/actgate"'

export function packageFile(path: string): string {
  const root = packageRoot()
  return join(root.endsWith('dist') ? dirname(root) : root, path)
}

/** Absolute paths, since a client that is started from a desktop has a short PATH. */
export function ownLauncher(): Launcher {
  const node = LASTING_NODES.find((path) => realPath(path) === process.execPath) ?? process.execPath
  const program = packageFile('bin/actgate.cjs')
  return {
    shell: `${shellWord(node)} ${shellWord(program)}`,
    command: node,
    argumentsFor: (...words) => [program, ...words],
  }
}

/** Committed settings can name no path of one machine, so they go through a file in each person's home. */
export const SHARED_LAUNCHER: Launcher = {
  shell: SHARED_PROGRAM,
  command: 'sh',
  argumentsFor: (...words) => ['-c', `exec ${SHARED_PROGRAM} ${words.join(' ')}`],
}

/** `files` are the texts, by name, of what clients need beside the launcher. */
export function writeSharedLauncher(files: Record<string, string>): void {
  const folder = join(configurationFolder(), 'bin')
  writeText(join(folder, 'actgate'), `#!/bin/sh\nexec ${ownLauncher().shell} "$@"\n`)
  chmodSync(join(folder, 'actgate'), 0o700)
  for (const [name, text] of Object.entries(files)) writeText(join(folder, name), text)
}

export function isOnPath(program: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => {
    try {
      accessSync(join(folder, program), constants.X_OK)
      return folder !== ''
    } catch {
      return false
    }
  })
}
