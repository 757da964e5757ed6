import type { InputOf } from '@/lib/contracts/operations'
import type { Account, BranchRuns } from '@/lib/domain/changes/verdict'
import { database } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'
import { runBranch } from '@/lib/infra/git/repository'
import { inChunks } from '../work-tree/accounts'

type Input = InputOf<'checkBranch'>

/** The branch's runs, newest first, and those nearby among the ones with `permitted` changes. */
export async function findRuns(
  projectId: string,
  input: Input,
  permitted: readonly Account[],
): Promise<BranchRuns> {
  if (input.runs.length > 0) {
    return { own: new Set(input.runs), nearby: new Set() }
  }
  const { branch, base_branch } = input
  const executorRun = branch?.startsWith(runBranch('')) ? [branch.slice(runBranch('').length)] : []
  const own = branch ? await idsOf({ projectId, OR: workedOn(branch) }) : []
  for (const chunk of inChunks([...executorRun, ...input.trailer_runs])) {
    own.push(...(await idsOf({ projectId, id: { in: chunk } })))
  }

  const nearby: string[] = []
  const places = [{ branch: null }, ...(base_branch ? workedOn(base_branch) : [])]
  for (const chunk of inChunks([...new Set(permitted.flatMap((account) => account.runId ?? []))])) {
    nearby.push(...(await idsOf({ id: { in: chunk }, OR: places })))
  }
  return { own: new Set(own), nearby: new Set(nearby) }
}

function workedOn(branch: string): Prisma.RunWhereInput[] {
  return [{ branch }, { branches: { some: { branch } } }]
}

async function idsOf(where: Prisma.RunWhereInput): Promise<string[]> {
  const runs = await database().run.findMany({ where, select: { id: true }, orderBy: { createdAt: 'desc' } })
  return runs.map((run) => run.id)
}
