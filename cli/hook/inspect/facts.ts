import { join, sep } from 'node:path'
import type { FileFact, PathToInspect } from '@/lib/domain/tool-calls/targets'
import { findCheckout, realPath } from '../../connection/checkout'
import type { IsMadeByRun } from '../../work-tree/made'
import { isMadeFolderWithDrift } from './drift-folder'
import { expandGlob } from './glob'
import { askWhatIsIgnored, isIgnoredBuildOutput, listWorkTrees, valuableFiles } from './ignored'
import { nameLister } from './names'
import { type Gated, lookAtPath } from './paths'
import { entryAt } from './resolve'

export interface Inspected extends Gated {
  isMadeByRun: IsMadeByRun
}

export interface PathFacts {
  facts: (FileFact & { matches?: FileFact[] })[]
  /** Where the call would create an ignored file. */
  newIgnored: string[]
}

interface Finding {
  fact: FileFact
  location: string
  /** The work tree to ask whether it is ignored. */
  workTree?: string
}

/** What only the client's machine knows about the paths of a write: symlinks, git-ignore and globs. */
export async function inspectPaths(
  patterns: readonly PathToInspect[],
  inspected: Inspected,
): Promise<PathFacts> {
  const findings: Finding[] = []
  const listNames = nameLister()
  const look = (path: string, withNames = false): FileFact => {
    const finding = lookAt(path, inspected)
    if (withNames && finding.fact.folder && finding.workTree)
      Object.assign(finding.fact, listNames(finding.location))
    findings.push(finding)
    return finding.fact
  }
  const facts = patterns.map(({ path, glob, list_names }) =>
    glob
      ? { path, matches: expandGlob(inspected.root, path).map((match) => look(match, list_names)) }
      : look(path, list_names),
  )
  for (const workTree of new Set(findings.flatMap((finding) => finding.workTree ?? []))) {
    await markIgnored(
      workTree,
      findings.filter((finding) => finding.workTree === workTree),
      inspected,
    )
  }
  await markWorkTrees(findings, inspected)
  const created = findings.filter(({ fact, location }) => fact.ignored && !entryAt(location))
  return { facts, newIgnored: created.map(({ location }) => location) }
}

function lookAt(path: string, inspected: Inspected): Finding {
  const { fact, location } = lookAtPath(path, inspected)
  // Git refuses a question about a path in a submodule. A link and its target are not ignored together.
  const checkout = findCheckout(location)
  const isAskable =
    fact.link === undefined && fact.resolved !== '.' && checkout?.repository === inspected.repository
  return isAskable ? { fact, location, workTree: checkout.root } : { fact, location }
}

async function markIgnored(
  root: string,
  findings: readonly Finding[],
  { isMadeByRun }: Inspected,
): Promise<void> {
  const ignoring = await askWhatIsIgnored(
    root,
    findings.flatMap(({ fact }) => fact.resolved ?? []),
  )
  for (const { fact } of findings) {
    const path = fact.resolved ?? ''
    fact.ignored = ignoring.isIgnored(path)
    if (fact.folder && !fact.ignored && (await isMadeFolderWithDrift(root, path, isMadeByRun)))
      fact.made_by_run = true
    if (!ignoring.ignoresFolder(path)) continue
    if (!fact.ignored) fact.ignored_as_folder = true
    fact.disposable =
      isIgnoredBuildOutput(path, ignoring) || valuableFiles(root, path, isMadeByRun).next().done
  }
}

async function markWorkTrees(findings: readonly Finding[], { root, repository }: Inspected): Promise<void> {
  const folders = findings.filter(({ fact }) => fact.folder && fact.resolved !== '.')
  if (folders.length === 0 || repository === null || !entryAt(join(repository, 'worktrees'))) return
  const workTrees = (await listWorkTrees(root)).filter((path) => entryAt(path)).map(realPath)
  for (const { fact, location } of folders) {
    if (workTrees.some((path) => path.startsWith(location + sep))) fact.holds_work_tree = true
  }
}
