import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Call } from '../access/caller'
import { changeOfReported, recordChange } from '../changes/record'
import type { RunWrite } from '../runs/verb'
import { writeRun } from '../runs/write-run'
import { recordedFile } from '../work-tree/accounts'
import { markRedone, markUndone } from './marks'

type Input = InputOf<'recordUndo'>
type Answer = AnswerOf<'recordUndo'>

/** The files are written on the person's machine, once this is on the tape. */
export function recordUndo(call: Call, input: Input): Promise<Answer> {
  const { redo, files } = input
  return writeRun<Answer>(call, input.id, async (write) => {
    if (redo) await requireUndoInForce(write, redo)
    const { changeId, onNumbered } = await recordChange(write, {
      ...{ actId: null, commit: null, parentCommit: null, message: null },
      source: redo ? 'redo' : 'undo',
      workTree: input.work_tree ?? null,
      files: files.map((file) => ({ ...changeOfReported(file), attribution: 'permitted' })),
    })
    const marked = redo
      ? await markRedone(write, redo, changeId)
      : await markUndone(write, changeId, editsOf(files))
    const details = {
      change_id: changeId,
      redo: Boolean(redo),
      act: input.act ?? null,
      files: files.map(recordedFile),
    }
    return {
      run: marked.run,
      events: [{ event_type: 'changes_undone', details, onNumbered }, ...marked.events],
      answer: () => ({ change_id: changeId }),
    }
  })
}

async function requireUndoInForce({ tx, run }: RunWrite, id: string): Promise<void> {
  const where = { id, runId: run.id, source: 'undo', commit: null, files: { some: { undoneBy: null } } }
  if ((await tx.change.count({ where })) > 0) return
  throw new ActgateError('invalid_request', localize(ERROR_TEXT, 'undo.notFound'), {
    field: 'redo',
  })
}

function editsOf(files: Input['files']): Map<string, string[]> {
  const edits = new Map<string, string[]>()
  for (const { path, changes } of files) {
    for (const id of changes) {
      const paths = edits.get(id) ?? []
      paths.push(path)
      edits.set(id, paths)
    }
  }
  return edits
}
