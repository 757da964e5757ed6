// `connect` notes which of the user's own files hold the hooks, so that the work-tree check can tell when a command
// takes them out.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { readLine } from './checkout'
import { configurationFolder, readJsonFile, writeJsonFile } from './files'

interface HookFile {
  path: string
  /** Text that the file holds for as long as it runs Actgate. */
  sign: string
}

function listFile(): string {
  return join(configurationFolder(), 'hook-files.json')
}

export function noteHookFiles(files: readonly { client: string; path: string }[]): void {
  const signed = files.map(({ client, path }): HookFile => {
    const command = ` hook ${client}`
    return { path, sign: readLine(path).includes(command) ? command : 'actgate' }
  })
  if (signed.length > 0) writeJsonFile(listFile(), signed)
  else rmSync(listFile(), { force: true })
}

/** The user's settings files in which Actgate's hooks have been removed or disabled. Other edits to these files are ignored. */
export function switchedOffFiles(): string[] {
  const isOff = ({ path, sign }: HookFile): boolean => {
    const text = readLine(path)
    return !text.includes(sign) || /"disableAllHooks"\s*:\s*true/.test(text)
  }
  return (readJsonFile<HookFile[]>(listFile()) ?? []).filter(isOff).map(({ path }) => path)
}
