// What the hook costs an agent that changes files: every process that a client starts before and after the tool.
import { execFileSync } from 'node:child_process'
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { scratchFolder } from '@/tests/support/scratch'
import { type BenchConversation, startConversation } from '../conversation'
import type { Figure } from '../figures'
import type { Site } from '../site'
import { interleaved, settleDisk } from '../timing'

const MANY_FILES = 100_000
const DRIFTED_FILES = 30_000
const FILES_IN_A_FOLDER = 25
const ROUNDS = { warmUp: 3, rounds: 40 }
const EDITED = 'src/a.ts'

export async function measureEdits(site: Site): Promise<Figure[]> {
  const [small, large, drifted] = [await work(site, 0), await work(site, MANY_FILES), await work(site, 0)]
  await drifted.call('Bash', { command: 'python3 -m venv venv' }, () =>
    writeFiles(drifted.root, 'venv', DRIFTED_FILES),
  )
  await drifted.waitForReports()
  if ((await drifted.run()).open_drift_count !== DRIFTED_FILES) throw new Error('The drift was not reported.')
  settleDisk()

  const untouched = Array.from(
    { length: 100 },
    (_, number) => `src/folder-${Math.floor(number / FILES_IN_A_FOLDER)}/file-${number}.txt`,
  )
  const nextUntouched = (): string => untouched.pop() ?? EDITED
  const edits = await interleaved(
    {
      read: () => small.before('Read', { file_path: EDITED }),
      small: () => edit(small),
      first: () => edit(large, nextUntouched()),
      large: () => edit(large),
      drifted: () => edit(drifted),
    },
    ROUNDS,
  )
  const command = (conversation: BenchConversation): Promise<void> =>
    conversation.call('Bash', { command: 'make' })
  const commands = await interleaved(
    { small: () => command(small), large: () => command(large), status: () => git(large.root, 'status') },
    ROUNDS,
  )
  const [usual, withDrift] = [
    await small.traffic(() => edit(small)),
    await drifted.traffic(() => edit(drifted)),
  ]
  const against = (name: string, value: number, atMost: number): Pick<Figure, 'against' | 'target'> => ({
    against: { name, value },
    target: { atMost },
  })
  return [
    { measure: "A file tool's edit", unit: 'ms', value: edits.small, ...against('a read', edits.read, 2.5) },
    {
      measure: 'The first edit of a file, among 100,000',
      unit: 'ms',
      value: edits.first,
      against: { name: 'a read', value: edits.read },
    },
    { measure: "An edit's requests", unit: 'requests', value: usual.requests, target: { atMost: 2 } },
    {
      measure: 'The edit among 100,000 files',
      unit: 'ms',
      value: edits.large,
      ...against('one file', edits.small, 1.3),
    },
    {
      ...{
        measure: 'What 100,000 files add to a shell command',
        unit: 'ms',
        value: commands.large - commands.small,
      },
      ...against('`git status`', commands.status, 2),
    },
    { measure: 'A shell command in a small repository', unit: 'ms', value: commands.small },
    {
      measure: 'The edit while 30,000 files are in drift',
      unit: 'ms',
      value: edits.drifted,
      ...against('none', edits.small, 2),
    },
    {
      measure: 'What it sends, gets and stores',
      unit: 'kB',
      value: withDrift.bytes / 1000,
      ...against('none', usual.bytes / 1000, 2),
    },
  ]
}

async function work(site: Site, files: number): Promise<BenchConversation> {
  const root = scratchFolder()
  mkdirSync(join(root, 'src'))
  writeFileSync(join(root, EDITED), 'const greeting = "hello"\n'.repeat(100))
  writeFiles(root, 'src', files)
  // Git rereads files that are as new as its index, which would flatter the ratio.
  await sleep(1100)
  git(root, 'init', '--quiet')
  git(root, 'add', '--all')
  git(root, 'commit', '--quiet', '--message', 'Start')
  return startConversation(site, root)
}

function edit(conversation: BenchConversation, path = EDITED): Promise<void> {
  const line = `export const edited${Date.now()} = true\n`
  return conversation.call('Edit', { file_path: path, new_string: line }, () =>
    appendFileSync(join(conversation.root, path), line),
  )
}

function git(root: string, ...args: string[]): void {
  const settings = ['user.name=Sample', 'user.email=sample@example.com', 'gc.auto=0', 'commit.gpgSign=false']
  execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd: root })
}

function writeFiles(root: string, top: string, count: number): void {
  for (let number = 0; number < count; number += 1) {
    const folder = join(root, top, `folder-${Math.floor(number / FILES_IN_A_FOLDER)}`)
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, `file-${number}.txt`), `${number % 100}\n`)
  }
}
