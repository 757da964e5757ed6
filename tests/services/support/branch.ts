import { join } from 'node:path'
import { readRange } from '@/cli/check/range'
import type { RequestOf } from '@/lib/contracts/operations'
import { planText } from '../../support/plans'
import { scratchFolder } from '../../support/scratch'
import { session } from './checkout'
import { workspace } from './workspace'

/** A project whose branch `feature` can be checked against `main`. */
export async function project() {
  const space = await workspace()
  const { agent, reviewer, repository } = space
  async function actingOn(branch: string | null, files = ['src/a.ts']) {
    const { id } = await agent('createRun', { title: 'Greet by name', branch })
    await agent('submitPlan', { id, markdown: planText({ files }) })
    await reviewer('act', { id, revision: 1 })
    return id
  }
  const stateFolder = scratchFolder()
  /** A run on the branch that is checked out, with its hook. All of them are on one machine. */
  async function conversation(files?: string[]) {
    const id = await actingOn(repository.git('branch', '--show-current'), files)
    return { id, ...(await session(space, id, { stateFolder })) }
  }
  /** The same, on a new branch named `feature`. */
  async function feature(files?: string[]) {
    repository.git('checkout', '-qb', 'feature')
    return conversation(files)
  }
  async function check(options: Partial<RequestOf<'checkBranch'>> = {}) {
    const range = await readRange(join(repository.path, 'src'), 'main')
    const result = await agent('checkBranch', { ...range, branch: 'feature', ...options })
    return { ...result, lines: result.files.map((file) => `${file.verdict} ${file.path}`) }
  }
  return { ...space, space, actingOn, conversation, feature, check }
}
