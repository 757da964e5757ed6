import { existsSync, rmSync } from 'node:fs'
import { basename } from 'node:path'
import type { WorkTreeContext } from './context'
import type { Visit } from './observe'
import { listRunFiles } from './pending'
import { Reports, type WatchChange } from './reports'
import { findCheckout, treeFolder } from './state/checkout'
import { readJson } from './state/files'
import { watchTable } from './state/watch-table'

/** Closes the run's drift and unattributed changes in the linked worktrees that have been removed. */
export function setAsideRemovedTrees({ stateFolder, runId, root }: WorkTreeContext): void {
  for (const file of listRunFiles(stateFolder, runId, 'work-trees')) {
    const visit = readJson<Visit>(file)
    // A worktree that was only moved still has its folder in the repository, and its drift.
    const here = visit?.linkedFolder && !existsSync(visit.linkedFolder) && findCheckout(stateFolder, root)
    if (!here) continue
    const table = watchTable({ folder: treeFolder(stateFolder, basename(file, '.json')) })
    const changes = [...table.all()].flatMap(([path, watches]) =>
      watches
        .filter((watch) => watch.runId === runId && watch.isOpen)
        .map((watch): WatchChange => ({ ...watch, path, now: 'set_aside' })),
    )
    new Reports(stateFolder, here).keepWatchChanges(changes)
    rmSync(file)
  }
}
