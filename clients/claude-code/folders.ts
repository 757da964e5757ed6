import { existsSync, readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

export function userFolder(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude')
}

export function managedFolder(): string {
  return process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code'
}

/** An administrator's settings, the strongest first. */
export function managedFiles(): string[] {
  const parts = join(managedFolder(), 'managed-settings.d')
  const names = existsSync(parts) ? readdirSync(parts).filter((name) => name.endsWith('.json')) : []
  return [
    ...names
      .sort()
      .reverse()
      .map((name) => join(parts, name)),
    join(managedFolder(), 'managed-settings.json'),
  ]
}

/** The settings of the user and of these project folders, the strongest first. */
export function ownFiles(folders: readonly string[]): string[] {
  const ofProject = ['settings.local.json', 'settings.json'].flatMap((name) =>
    folders.map((folder) => join(folder, '.claude', name)),
  )
  return [...ofProject, join(userFolder(), 'settings.json')]
}
