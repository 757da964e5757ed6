import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'

// These folders ignore XDG variables. Clients pass hooks and MCP servers different parts of the
// environment, and the gate protects the two folders by name.

export function configurationFolder(): string {
  return join(homedir(), '.config', 'actgate')
}

export function stateFolder(): string {
  return join(homedir(), '.local', 'state', 'actgate')
}

/** A 64-bit FNV-1a hash. Loading node:crypto would cost every tool call more than its request does. */
export function digest(text: string): string {
  let hash = 0xcbf29ce484222325n
  for (const byte of Buffer.from(text)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n)
  }
  return hash.toString(16).padStart(16, '0')
}

/** Null when the file is missing, unreadable or holds no object. */
export function readJsonFile<Content>(path: string): Content | null {
  try {
    const content: unknown = JSON.parse(new TextDecoder().decode(readFileSync(path)))
    return typeof content === 'object' ? (content as Content | null) : null
  } catch {
    return null
  }
}

/** Readable by its owner alone. Hooks run side by side, so a reader must never see half a file. */
export function writeJsonFile(path: string, content: unknown): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  const draft = `${path}.${process.pid}.draft`
  writeFileSync(draft, `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600 })
  renameSync(draft, path)
}

/** Writes a JSON file and returns false on failure, because a home folder that cannot be written must not stop the gate. */
export function tryWriteJsonFile(path: string, content: unknown): boolean {
  try {
    writeJsonFile(path, content)
    return true
  } catch {
    return false
  }
}
