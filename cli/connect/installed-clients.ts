import { accessSync, constants, existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'
import { CLIENT_NAMES, CLIENTS, type ClientName } from '@/clients'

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

/** A client that is started from a desktop may be on no PATH, and still has its folder. */
export function installedClients(): ClientName[] {
  return CLIENT_NAMES.filter((client) => {
    const { program, files } = CLIENTS[client]
    return isOnPath(program) || files.folders.some((folder) => existsSync(join(homedir(), folder)))
  })
}
