/** What `git ls-files` prints with these arguments. It is empty outside a repository. */
export function listFiles(folder: string, args: readonly string[]): string[] {
  // Loaded here, because most runs of the hook start no process and the module takes milliseconds to load.
  const { spawnSync } = process.getBuiltinModule('node:child_process')
  const words = ['-c', 'core.fsmonitor=false', 'ls-files', '-z', ...args]
  return (spawnSync('git', words, { cwd: folder, encoding: 'utf8' }).stdout ?? '').split('\0').filter(Boolean)
}
