// `.actgate.json` is committed, and says which server and project gate the repository. Anyone can write such a file, so
// it never decides where a credential goes.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { readJsonFile } from './files'

export const SHARED_FILE = '.actgate.json'

export interface SharedProject {
  url: string
  /** The project's id or name. */
  project: string
}

/** An address of this form is safe in a command that a person is asked to run. */
const PLAIN_ADDRESS = /^https?:\/\/([\w.-]+|\[[\da-f:]+\])(:\d+)?$/

export function hasSharedFile(root: string): boolean {
  return existsSync(join(root, SHARED_FILE))
}

/** Null when the file is missing, or does not name both a server and a project. */
export function readSharedFile(root: string): SharedProject | null {
  const { url, project } = readJsonFile<Record<string, unknown>>(join(root, SHARED_FILE)) ?? {}
  if (typeof url !== 'string' || typeof project !== 'string' || !URL.canParse(url)) return null
  const { origin } = new URL(url)
  return PLAIN_ADDRESS.test(origin) && project.trim() ? { url: origin, project: project.trim() } : null
}

export function sharedFileText(url: string, { id, name }: { id: string; name: string }): string {
  return `${JSON.stringify({ url, project: id, project_name: name }, null, 2)}\n`
}
