import { execFileSync } from 'node:child_process'
import { readFileSync, statSync } from 'node:fs'
import { dirname } from 'node:path'

const NOBODY = '65534'

/**
 * The words that run a command as a user who is not root, to whom `own` is handed over. `needed` are folders that the
 * command has to read. They are shown to it even if they lie in root's home, in a mount namespace of its own.
 */
export function asOrdinaryUser(own: string[], needed: string[] = []): string[] {
  if (process.getuid() !== 0) return []
  const isOnlyMappedToRoot = !/\b4294967295\b/.test(readFileSync('/proc/self/uid_map', 'utf8'))
  if (isOnlyMappedToRoot) return ['unshare', '--user', '--map-user=1000', '--map-group=1000']
  execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, ...own])
  const folders = [process.cwd(), dirname(dirname(process.execPath)), ...needed]
  const closed = folders.filter((folder) => (statSync(`/${folder.split('/')[1]}`).mode & 1) === 0)
  const covers = [...new Set(closed.map((folder) => `/${folder.split('/')[1]}`))]
  return [
    ...[
      'bwrap',
      '--dev-bind',
      '/',
      '/',
      '--die-with-parent',
      ...covers.flatMap((folder) => ['--tmpfs', folder]),
    ],
    ...closed.flatMap((folder) => ['--dir', folder, '--ro-bind', folder, folder]),
    ...['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'],
  ]
}
