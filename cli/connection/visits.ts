// A visit is a write into a gated repository by a conversation that began in another folder. `actgate mcp` offers no tools
// outside a gated repository, so the hook records each visit under the starting folder. The MCP server that runs in that
// folder finds the record, and then offers the tools.
import { join } from 'node:path'
import { realPath } from './checkout'
import { digest, readJsonFile, stateFolder, tryWriteJsonFile } from './files'

const NOTE_LASTS_MS = 7 * 24 * 60 * 60 * 1000

export function visitFile(startFolder: string): string {
  return join(stateFolder(), 'check-ins', `${digest(`visit from ${realPath(startFolder)}`)}.json`)
}

export function noteVisit(startFolder: string, root: string): void {
  tryWriteJsonFile(visitFile(startFolder), { root, at: Date.now() })
}

/** The root of the gated work tree that was last written into from this folder. */
export function lastVisitFrom(startFolder: string): string | null {
  const note = readJsonFile<{ root: string; at: number }>(visitFile(startFolder))
  return note && Date.now() - note.at < NOTE_LASTS_MS ? note.root : null
}
