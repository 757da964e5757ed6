import { readdirSync } from 'node:fs'
import { join } from 'node:path'

type Shelf = 'reports' | 'set-aside' | 'open-calls' | 'work-trees'

export function runFolder(stateFolder: string, runId: string): string {
  return join(stateFolder, 'work-tree-runs', encodeURIComponent(runId).replaceAll('.', '%2E'))
}

export function shelf(stateFolder: string, runId: string, name: Shelf): string {
  return join(runFolder(stateFolder, runId), name)
}

/** The whole files on a shelf, in the order of their names. */
export function filesOn(stateFolder: string, runId: string, name: Shelf): string[] {
  const folder = shelf(stateFolder, runId, name)
  try {
    const names = readdirSync(folder).filter((file) => file.endsWith('.json'))
    return names.sort().map((file) => join(folder, file))
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return []
    throw error
  }
}

export function hasKeptReports(stateFolder: string, runId: string): boolean {
  return filesOn(stateFolder, runId, 'reports').length > 0
}

export function hasOpenCalls(stateFolder: string, runId: string): boolean {
  return filesOn(stateFolder, runId, 'open-calls').length > 0
}
