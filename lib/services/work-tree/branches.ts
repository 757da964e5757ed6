import type { RunWrite } from '../runs/verb'
import type { Progress } from './drift'

/** An agent often starts on one branch and makes another for its work. `actgate check` finds the run on both. */
export async function noteBranch(
  { tx, run }: RunWrite,
  branch: string | null | undefined,
): Promise<Progress> {
  if (
    !branch ||
    branch === run.branch ||
    (await tx.runBranch.count({ where: { branch, runId: run.id } })) > 0
  ) {
    return { run, events: [] }
  }
  return changeBranch({ tx, run }, branch)
}

/** Makes this the run's branch, and keeps the earlier ones on record. */
export async function changeBranch(
  { tx, run }: Pick<RunWrite, 'tx' | 'run'>,
  branch: string,
): Promise<Progress> {
  for (const name of run.branch === null ? [branch] : [run.branch, branch]) {
    const key = { branch: name, runId: run.id }
    await tx.runBranch.upsert({ where: { branch_runId: key }, create: key, update: {} })
  }
  return {
    run: { ...run, branch },
    events: [{ event_type: 'branch_changed', details: { branch, previous: run.branch } }],
  }
}
