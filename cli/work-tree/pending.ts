import { readdirSync } from 'node:fs'
import { join } from 'node:path'

type RunSubfolder = 'reports' | 'set-aside' | 'open-calls' | 'work-trees'

export function runFolder(stateFolder: string, runId: string): string {
  return join(stateFolder, 'work-tree-runs', encodeURIComponent(runId).replaceAll('.', '%2E'))
}

export function runSubfolder(stateFolder: string, runId: string, name: RunSubfolder): string {
  return join(runFolder(stateFolder, runId), name)
}

/** The JSON files in one of a run's subfolders, sorted by name. Drafts that are still being written are left out. */
export function listRunFiles(stateFolder: string, runId: string, name: RunSubfolder): string[] {
  const folder = runSubfolder(stateFolder, runId, name)
  try {
    const names = readdirSync(folder).filter((file) => file.endsWith('.json'))
    return names.sort().map((file) => join(folder, file))
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return []
    throw error
  }
}

export function hasKeptReports(stateFolder: string, runId: string): boolean {
  return listRunFiles(stateFolder, runId, 'reports').length > 0
}

export function hasOpenCalls(stateFolder: string, runId: string): boolean {
  return listRunFiles(stateFolder, runId, 'open-calls').length > 0
}
