// Times a work-tree snapshot against `git status`, taking turns in one scratch repository.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterCall, beforeCall, type WorkTreeContext } from '@/cli/work-tree'
import type { Figure } from '../figures'
import { median, settleDisk, timed } from '../timing'

const FILES = 50_000
const FILES_IN_A_FOLDER = 25
const ROUNDS = 21

export async function measureSnapshot(): Promise<Figure[]> {
  const scratch = mkdtempSync(join(tmpdir(), 'actgate-bench-'))
  const root = join(scratch, 'repository')
  let reportedFiles = 0
  const context: WorkTreeContext = {
    root,
    runId: 'run',
    stateFolder: join(scratch, 'state'),
    // The client is what is timed, so reports are only counted.
    async send(_path, report) {
      reportedFiles += (report as { files: unknown[] }).files.length
      return { status: 200, body: { files: [], open_drift: [], notice: null } }
    },
  }
  try {
    await createRepository(root)
    const times: Record<'status' | 'before' | 'after', number[]> = { status: [], before: [], after: [] }
    for (let round = 0; round < ROUNDS; round += 1) {
      times.status.push(await timed(() => git(root, 'status')))
      times.before.push(await timed(() => beforeCall(context, { key: 'call', seq: 1 })))
      writeFile(root, round * 100, 'edited\n')
      times.after.push(await timed(() => afterCall(context, { key: 'call' })))
    }
    if (reportedFiles !== ROUNDS) throw new Error(`${ROUNDS} edits were made, and ${reportedFiles} reported.`)
    const against = { name: '`git status`', value: median(times.status) }
    const common = { unit: 'ms', against, target: { atMost: 2 } } as const
    return [
      { ...common, measure: 'A snapshot of 50,000 files before a call', value: median(times.before) },
      { ...common, measure: 'The same after an edit, with its diff', value: median(times.after) },
    ]
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

async function createRepository(root: string): Promise<void> {
  for (let number = 0; number < FILES; number += 1) writeFile(root, number, `${number % 100}\n`)
  // Git rereads files that are as new as its index, which would flatter the ratio.
  await sleep(1100)
  git(root, 'init', '--quiet')
  git(root, 'add', '--all')
  git(root, 'commit', '--quiet', '--message', 'Start')
  settleDisk()
}

function git(root: string, ...args: string[]): void {
  const settings = ['user.name=Sample', 'user.email=sample@example.com', 'gc.auto=0', 'commit.gpgSign=false']
  execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd: root })
}

function writeFile(root: string, number: number, text: string): void {
  const folder = join(root, `folder-${Math.floor(number / FILES_IN_A_FOLDER)}`)
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, `file-${number}.txt`), text)
}
