import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** A file of the copy of Actgate that is running, by its path in the package, such as `dist/hook.cjs`. */
export function packageFile(path: string): string {
  let folder = dirname(fileURLToPath(import.meta.url))
  while (!existsSync(join(folder, 'bin', 'actgate.cjs'))) {
    if (dirname(folder) === folder) throw new Error('This installation is incomplete. Reinstall Actgate.')
    folder = dirname(folder)
  }
  return join(folder, path)
}
