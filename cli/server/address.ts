import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DEFAULT_HOST, DEFAULT_PORT, settings } from '@/lib/infra/settings'

function addressFile(): string {
  return join(settings().dataFolder, 'address')
}

/** Saves the server's address, so that `actgate demo` can find a server that listens on another port. */
export function noteAddress(url: string): void {
  try {
    writeFileSync(addressFile(), url)
  } catch {
    // A convenience only: a full disk must not keep the server from starting.
  }
}

export function lastAddress(): string {
  try {
    return readFileSync(addressFile(), 'utf8').trim()
  } catch {
    return `http://${DEFAULT_HOST}:${DEFAULT_PORT}`
  }
}
