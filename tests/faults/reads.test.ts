import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { classifyCommand } from '@/lib/domain/shell/classify'
import { createRepository, ScratchRepository } from '../support/git'
import { scratchFolder } from '../support/scratch'
import { generateCommands, SHELL_FILES, shellCommand } from '../support/shell-commands'
import { byForm, report, SEED } from './support/form'

const NO_NETWORK = ['--map-root-user', '--net']
const CANNOT_ISOLATE = spawnSync('unshare', [...NO_NETWORK, 'bash', '-c', 'true']).status !== 0

/** Runs commands in a scratch repository with uncommitted work, and tells which change it or the home folder. */
function openBench(): (command: string) => boolean {
  const original = createRepository(SHELL_FILES)
  original.write({ 'b.txt': 'fig 1\nplum 3\n', 'new.txt': 'untracked\n' })
  const repository = new ScratchRepository(scratchFolder())
  const home = scratchFolder()
  const identity = { GIT_AUTHOR_NAME: 'A', GIT_COMMITTER_NAME: 'A', EMAIL: 'a@example.com' }
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_EDITOR: 'true',
    ...identity,
  }

  function state(): object {
    // Git refreshes the file times that its index caches even as it reads, so only the entries count.
    const { '.git/index': _cache, ...files } = repository.snapshot()
    const index = spawnSync('git', ['ls-files', '--stage'], { cwd: repository.path, env, encoding: 'utf8' })
    return { files, index: index.stdout, home: readdirSync(home) }
  }
  function reset(): object {
    for (const folder of [repository.path, home]) rmSync(folder, { recursive: true })
    cpSync(original.path, repository.path, { recursive: true })
    mkdirSync(home)
    return state()
  }

  let before = reset()
  return (command) => {
    const options = { cwd: repository.path, env, stdio: 'ignore', timeout: 60_000 } as const
    const { error } = spawnSync('unshare', [...NO_NETWORK, 'bash', '-c', `${command}\nwait`], options)
    if (error) throw new Error(`${JSON.stringify(command)} did not end: ${error.message}`)
    const hasChanged = !isDeepStrictEqual(state(), before)
    if (hasChanged) before = reset()
    return hasChanged
  }
}

const isRead = (command: string): boolean => classifyCommand(command).effect === 'read'

it('classes no command as a read that changes anything when it is run', ({ skip }) => {
  skip(CANNOT_ISOLATE, 'this user cannot cut a process off from the network with `unshare`')
  const changes = openBench()
  const wanted = byForm(150, 5000)
  const reads = [...new Set(fc.sample(shellCommand.filter(isRead), { seed: SEED, numRuns: 2 * wanted }))]
  expect(reads.length).toBeGreaterThanOrEqual(wanted)
  expect(reads.slice(0, wanted).filter(changes)).toEqual([])

  // The same bench must catch the others in the act, or its silence would mean nothing.
  const others = generateCommands(SEED, byForm(150, 1000)).filter((command) => !isRead(command))
  const caught = others.filter(changes).length
  expect(caught).toBeGreaterThan(others.length / 10)
  report(`${wanted} reads were run and changed nothing; ${caught} of ${others.length} other commands did`)
})
