import type { InputOf } from '@/lib/contracts/operations'
import { database } from '@/lib/infra/database/client'
import type { Prisma } from '@/lib/infra/database/models'
import { runBranch } from '@/lib/infra/git/repository'
import { inChunks, UNDER_AN_ACT } from '../work-tree/accounts'

type Input = InputOf<'checkBranch'>

export interface BranchRuns {
  /** Newest first. */
  own: ReadonlySet<string>
  /** Runs on the base branch or on none that changed these files. A person may have carried their work to this branch. */
  nearby: ReadonlySet<string>
}

export async function findRuns(
  projectId: string,
  input: Input,
  paths: readonly string[],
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

  const nearby = new Set<string>()
  const run = {
    projectId,
    removedAt: null,
    OR: [{ branch: null }, ...(base_branch ? workedOn(base_branch) : [])],
  }
  for (const chunk of inChunks(paths)) {
    const rows = await database().changeFile.findMany({
      where: { OR: [{ path: { in: chunk } }, { oldPath: { in: chunk } }], change: { run } },
      select: { change: { select: { runId: true } } },
    })
    for (const { change } of rows) nearby.add(change.runId)
  }
  return { own: new Set(own), nearby }
}

/** For each of these files, a run of the project that recorded this very content under an Act. */
export async function runsWithContent(
  projectId: string,
  files: readonly { path: string; new_blob: string | null }[],
): Promise<Map<string, string>> {
  const found = new Map<string, string>()
  for (const chunk of inChunks(files, 200)) {
    const same = chunk.map(({ path, new_blob }) => ({ path, newBlob: new_blob }))
    const rows = await database().changeFile.findMany({
      where: { AND: [{ OR: same, change: { run: { projectId, removedAt: null } } }, UNDER_AN_ACT] },
      select: { path: true, change: { select: { runId: true } } },
    })
    for (const { path, change } of rows) found.set(path, change.runId)
  }
  return found
}

function workedOn(branch: string): Prisma.RunWhereInput[] {
  return [{ branch }, { branches: { some: { branch } } }]
}

async function idsOf(where: Prisma.RunWhereInput): Promise<string[]> {
  const runs = await database().run.findMany({
    where: { ...where, removedAt: null },
    select: { id: true },
    orderBy: { createdAt: 'desc' },
  })
  return runs.map((run) => run.id)
}
