import { mkdirSync, readdirSync } from 'node:fs'
import type { Perform } from '@/lib/contracts/operations'
import { database } from '@/lib/infra/database/client'
import { runGit } from '@/lib/infra/git/run'
import { authenticateToken } from '@/lib/services/access/authenticate'
import { addUser } from '@/lib/services/members/add'
import { createProject } from '@/lib/services/projects/create'
import { createToken } from '@/lib/services/tokens/create'
import { OPERATOR } from '@/lib/services/write-administration'
import { perform } from '@/lib/transport/perform'

export const APPROVED_PATH = 'approved.txt'
export const ADDED_MODE = 'added_by_an_admin'

const PLAN = `## Requirements
Prove the gate.
## Changes
Add \`${APPROVED_PATH}\`.
## Impact
One new file.
## Steps
| Task |
| --- |
| Add the file |
## Risks
It is a scratch repository.
`

/** A real database, a real repository, an agent and a reviewer. */
export interface Bench {
  agent: Perform
  /** A run in this mode, with a complete plan that waits for review. */
  planned(modeId: string): Promise<string>
  /** A run in this mode whose plan has been approved. */
  acting(modeId: string): Promise<string>
  git(...args: string[]): Promise<string>
  /** Every file of the repository, objects and refs included. */
  listing(): string[]
}

export async function createBench(cwd: string): Promise<Bench> {
  const git = async (...args: string[]): Promise<string> => (await runGit(args, { cwd })).toString().trim()
  mkdirSync(cwd)
  await git('init', '--quiet')
  await git(
    '-c',
    'user.name=Gates',
    '-c',
    'user.email=gates@example.com',
    'commit',
    '--allow-empty',
    '-m',
    'Start',
  )

  const user = 'reviewer@example.com'
  await addUser(OPERATOR, { email: user, role: 'reviewer', password: crypto.randomUUID() })
  await createProject(OPERATOR, { name: 'gates', repository_path: cwd })
  await database().mode.create({
    data: { id: ADDED_MODE, description: '', builtIn: false, createdAt: new Date() },
  })
  const agent = await performer((await createToken(OPERATOR, { user, project: 'gates' })).token)
  const reviewer = await performer((await createToken(OPERATOR, { user })).token)

  async function planned(modeId: string): Promise<string> {
    const { id } = await agent('createRun', { title: `Gate in ${modeId}`, mode_id: modeId })
    await agent('submitPlan', { id, markdown: PLAN })
    return id
  }
  async function acting(modeId: string): Promise<string> {
    return (await reviewer('act', { id: await planned(modeId), revision: 1 })).id
  }
  const listing = (): string[] => readdirSync(cwd, { recursive: true, encoding: 'utf8' }).sort()
  return { agent, planned, acting, git, listing }
}

async function performer(token: string): Promise<Perform> {
  const caller = await authenticateToken(token)
  return (name, request) => perform(name, { caller }, request)
}
