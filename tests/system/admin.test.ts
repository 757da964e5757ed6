import { basename, dirname, join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { PASSWORD, scratchRepository } from '../support/accounts'
import { scratchFolder } from '../support/scratch'
import { type CliOptions, runCli } from '../support/server'

const env = { ACTGATE_DATA: join(scratchFolder(), 'data') }
const admin = (args: string[], options: CliOptions = {}) =>
  runCli(['admin', ...args], { env, input: PASSWORD, ...options })

beforeAll(async () => {
  const added = await admin(['user', 'add', 'Reviewer@Example.com', '--role', 'Reviewer', '--password-stdin'])
  expect(added).toEqual({ code: 0, stdout: 'Added reviewer@example.com as reviewer.\n', stderr: '' })
})

test('a project takes a relative repository, and its token is all that is printed', async () => {
  const { path } = scratchRepository()
  const project = await admin(['project', 'add', 'shop', '--repo', basename(path), '--json'], {
    cwd: dirname(path),
  })
  expect(JSON.parse(project.stdout)).toMatchObject({ name: 'shop', repository_path: path })

  const token = await admin([
    'token',
    'add',
    '--user',
    'reviewer@example.com',
    '--project',
    'shop',
    '--modes',
    'chat, debug',
  ])
  expect(token).toEqual({ code: 0, stdout: expect.stringMatching(/^\S{40,}\n$/), stderr: '' })
})

test.each([
  [['user', 'add', 'reviewer@example.com', '--role', 'viewer', '--password-stdin'], 'already a member'],
  [['user', 'add', 'other@example.com', '--role', 'owner', '--password-stdin'], 'admin, reviewer, viewer'],
  [['user', 'reset-password', 'nobody@example.com', '--password-stdin'], 'not a member'],
  [['project', 'add', 'other', '--repo', 'missing'], 'missing'],
  [['project', 'add', 'other', '--language', 'fr'], 'language'],
  [['token', 'add', '--user', 'nobody@example.com'], 'not a member'],
  [['token', 'add', '--user', 'reviewer@example.com', '--project', ''], 'must not be empty'],
])('%j fails with one clear line', async (args, words) => {
  const { code, stdout, stderr } = await admin(args)
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' })
  expect(stderr).toMatch(/^actgate: .+\n$/)
  expect(stderr).toContain(words)
})
