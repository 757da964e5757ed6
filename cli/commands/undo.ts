import { relative, resolve, sep } from 'node:path'
import { createInterface } from 'node:readline'
import { isDeepStrictEqual } from 'node:util'
import type { NetFileView } from '@/lib/contracts/resources/result'
import { statusOf } from '@/lib/domain/changes/attribute'
import { ActgateError } from '@/lib/domain/errors'
import { connectedClient, withinTime } from '../check/client'
import { printable } from '../check/text'
import { realPath } from '../connection/checkout'
import { counted, type OutputOptions, print } from '../output'
import { applyUndo, describeUndo, withLocks } from '../undo/apply'
import { type FileToWrite, planUndo, type UndoPlan } from '../undo/plan'
import { selectEdits } from '../undo/select'
import { catchUp, chooseWorkTree, currentRoot, refuseUnallowedCall } from '../undo/work-tree'

interface UndoOptions extends OutputOptions {
  act?: number
  redo?: boolean
  skipConflicts?: boolean
  yes?: boolean
}

const MOST_LISTED_FILES = 200

export async function undo(run: string, paths: string[], options: UndoOptions): Promise<void> {
  const { act, redo = false } = options
  if (redo && (act !== undefined || paths.length > 0 || options.skipConflicts)) {
    throw new ActgateError(
      'invalid_request',
      '--redo takes the whole of the last undo back, so it cannot be narrowed.',
    )
  }
  // The run's link serves as well as its id.
  const id = run.trim().replace(/^.*\/runs\/|[?#].*$/g, '')
  const client = await connectedClient()
  const root = currentRoot()
  // Check that the run exists first, because `catchUp` saves state and reports under its id.
  await withinTime((signal) => client.getRun({ id }, { signal }))
  await catchUp(id, root)
  const net = await withinTime((signal) => client.getNetChange({ id, act }, { signal }))

  const named = paths.map((path) => relative(root, resolve(realPath('.'), path)).replaceAll(sep, '/'))
  const changes = await withinTime((signal) => client.getChanges({ id }, { signal }))
  const chosen = chooseWorkTree(
    id,
    root,
    selectEdits(changes, { act, paths: withOtherNames(named, net.files), redo }),
  )
  if (!chosen) return print(options, { files: [] }, nothingToUndo(id, redo, changes.changes))
  const { checkouts, edits, elsewhere } = chosen
  if (options.yes || !process.stdin.isTTY) refuseUnallowedCall(id, checkouts)

  const plan = await withLocks(checkouts, () => planUndo(checkouts, edits))
  if (!options.skipConflicts) requireNoConflict(plan)
  const files = plan.files.filter(({ from, to }) => from !== to)
  const notes = [
    plan.conflicts.length > 0 && `Left as they are, because of a conflict: ${listConflicts(plan)}.`,
    plan.spared.length > 0 &&
      `These stay, since they were on the disk before git saw them: ${printable(plan.spared.join(', '))}.`,
    plan.skipped.length > 0 &&
      `Put these back yourself, since their content is not kept: ${printable(plan.skipped.join(', '))}.`,
    ...elsewhere.map(
      (folder) => `The run also changed files in ${printable(folder)}. Run this command there too.`,
    ),
  ].filter(Boolean)
  // If `git restore` has already reversed the undo, a redo writes no file but must still be recorded on the tape.
  if (files.length === 0 && !(redo && plan.files.length > 0)) {
    return print(
      options,
      { files: [] },
      ["Nothing to undo: the files do not hold the run's changes.", ...notes].join('\n'),
    )
  }
  const shown = await listing(files, checkouts[0]?.root ?? root)
  if (!options.json) process.stdout.write(`${shown}\n\n`)
  if (
    !options.yes &&
    !(await confirm(`${options.json ? `${shown}\n\n` : ''}Change ${counted(files.length, 'file')}? [y/N] `))
  ) {
    throw new ActgateError('invalid_request', 'Nothing was changed. Answer y, or pass --yes.')
  }

  await catchUp(id, root)
  await withLocks(checkouts, async () => {
    const contents = ({ files }: UndoPlan): unknown => files.map(({ path, from, to }) => [path, from, to])
    if (!isDeepStrictEqual(contents(await planUndo(checkouts, edits)), contents(plan))) {
      throw new ActgateError(
        'stale_revision',
        'A file changed meanwhile, so nothing was changed. Run the command again.',
      )
    }
    const change = [...edits.values()][0]?.[0]?.change
    const request = { id, act, redo: redo ? change?.id : null, work_tree: change?.work_tree }
    await applyUndo({ ...request, client }, plan.files)
  })
  const next = redo
    ? `To undo them again: actgate undo ${id}`
    : `To bring them back: actgate undo ${id} --redo`
  const said = `${redo ? 'Brought back' : 'Undid'} the changes to ${counted(files.length, 'file')}. ${next}`
  print(
    options,
    { files: files.map(({ checkout, path }) => checkout.prefix + path), skipped: plan.skipped },
    [said, ...notes].join('\n'),
  )
}

function nothingToUndo(
  id: string,
  redo: boolean,
  changes: readonly { source: string; commit: string | null }[],
): string {
  if (redo) return 'This run has no undo to take back.'
  if (changes.some(({ commit }) => commit !== null)) {
    return "Nothing to undo in a work tree. The executor's commits are undone with the Undo button on the run's page."
  }
  const hint = changes.some(({ source }) => source === 'undo')
    ? ` To take the last undo back: actgate undo ${id} --redo`
    : ''
  return `Nothing to undo.${hint}`
}

/** Undoing one half of a rename would leave the file under neither of its names. */
function withOtherNames(paths: readonly string[], files: readonly NetFileView[]): string[] {
  const isNamed = (path: string): boolean => paths.some((named) => `${path}/`.startsWith(`${named}/`))
  const pairs = files.flatMap(({ path, old_path }) => (old_path ? [[path, old_path]] : []))
  return [...paths, ...pairs.filter((names) => names.some(isNamed)).flat()]
}

function listConflicts({ conflicts }: UndoPlan): string {
  const named = conflicts
    .slice(0, MOST_LISTED_FILES)
    .map(({ path, reason }) => printable(`${path} (${reason})`))
  return named.join(', ')
}

function requireNoConflict(plan: UndoPlan): void {
  if (plan.conflicts.length === 0) return
  const message = `Nothing was changed, because of a conflict in ${listConflicts(plan)}. To undo the other files, pass --skip-conflicts.`
  throw new ActgateError('invalid_transition', message)
}

async function listing(files: readonly FileToWrite[], root: string): Promise<string> {
  const verbs = { added: 'bring back', deleted: 'remove', modified: 'change', renamed: 'change' }
  const rows = (await describeUndo(files.slice(0, MOST_LISTED_FILES))).map((file) => {
    const { path, old_blob = null, new_blob = null, additions, deletions } = file
    const verb = verbs[statusOf({ path, old_blob, new_blob, old_mode: null, new_mode: null })]
    return `  ${verb.padEnd(11)} ${printable(path)}${additions || deletions ? `  +${additions} −${deletions}` : ''}`
  })
  const rest = files.length > rows.length ? [`  and ${counted(files.length - rows.length, 'more file')}`] : []
  return [`In ${printable(root)}, this will:`, ...rows, ...rest].join('\n')
}

/** The end of the input counts as no. */
async function confirm(question: string): Promise<boolean> {
  process.stderr.write(question)
  for await (const line of createInterface({ input: process.stdin })) return /^y(?:es)?$/i.test(line.trim())
  return false
}
