import { type Dirent, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { LIMITS } from '@/lib/domain/limits'
import { isBuildOutput } from '@/lib/domain/paths/disposable'
import type { FileFact } from '@/lib/domain/tool-calls/targets'

type Names = Pick<FileFact, 'names' | 'has_too_many_names'>

/**
 * Returns a function that lists the different names of all that is below a folder, apart from what lies inside build
 * output. All the folders of one call share the limit, which keeps its request small.
 */
export function nameLister(): (folder: string) => Names {
  let room: number = LIMITS.listedNames
  return (folder) => {
    const names = new Set<string>()
    const waiting = [folder]
    for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
      for (const entry of entriesOf(next)) {
        names.add(entry.name)
        const isSkipped = entry.name === '.git' || isBuildOutput(entry.name)
        if (entry.isDirectory() && !isSkipped) waiting.push(join(next, entry.name))
      }
      if (names.size > room) return { has_too_many_names: true }
    }
    room -= names.size
    return { names: [...names] }
  }
}

/** An unreadable folder counts as empty, because the agent's command could not list and delete its files either. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}
