import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ensureDataFolder } from '@/lib/infra/data-folder'
import { runGit } from '@/lib/infra/git/run'
import { STARTING_FILES } from './code'

/** One scratch repository serves every demo, since each run commits to a branch of its own. */
export async function ensureDemoRepository(): Promise<string> {
  const cwd = join(realpathSync(ensureDataFolder()), 'demo-repository')
  if (existsSync(join(cwd, '.git/logs/HEAD'))) {
    return cwd
  }
  for (const [path, content] of Object.entries(STARTING_FILES)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true })
    writeFileSync(join(cwd, path), content)
  }
  const identity = ['-c', 'user.name=Actgate demo', '-c', 'user.email=demo@example.com']
  await runGit(['init', '--quiet', '--initial-branch=main'], { cwd })
  await runGit(['add', '--all'], { cwd })
  await runGit([...identity, 'commit', '--quiet', '--message', 'Start the sample shop'], { cwd })
  return cwd
}
