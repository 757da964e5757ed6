import { join } from 'node:path'
import type { Content } from '../content'
import type { WorkTreeContext } from '../context'
import { runFolder } from '../pending'
import { readJson, writeJson } from './files'

/** A file that drifted in this run, watched so that its return, or its coming back, is noticed. */
export interface WatchedDrift {
  root: string
  path: string
  original: Content
  drifted: Content
  isOpen: boolean
}

function location({ stateFolder, runId }: WorkTreeContext): string {
  return join(runFolder(stateFolder, runId), 'drift.json')
}

export function readWatchedDrift(context: WorkTreeContext): WatchedDrift[] {
  return readJson<WatchedDrift[]>(location(context)) ?? []
}

export function writeWatchedDrift(context: WorkTreeContext, watched: readonly WatchedDrift[]): void {
  writeJson(location(context), watched)
}
