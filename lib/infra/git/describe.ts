import type { FileChange } from '@/lib/domain/changes/file-change'
import { isActgateError } from '@/lib/domain/errors'
import { type GitOptions, runGit } from './run'

const SHOWN_PATCH_BYTES = 256 * 1024
const ALL_PATCHES_BYTES = 64 * 1024 * 1024
const SECTION_START = '\ndiff --git '
const STATUSES: Record<string, FileChange['status']> = { A: 'added', D: 'deleted', R: 'renamed' }
const FLAGS = [
  ...['-r', '-z', '--raw', '--numstat', '--no-abbrev', '-l1000'],
  ...['--no-ext-diff', '--no-textconv', '--no-color', '--ignore-submodules=none'],
]

/** What differs between two trees or commits, from one git process. `from` is null for the empty tree. */
export async function describeChanges(
  git: GitOptions,
  from: string | null,
  to: string,
): Promise<FileChange[]> {
  const flags = [...FLAGS, '--find-renames']
  const trees = ['--end-of-options', from ?? (await emptyTree(git)), to, '--']
  const output = await runGit(['diff-tree', ...flags, '--patch', ...trees], {
    ...git,
    maxOutputBytes: ALL_PATCHES_BYTES,
  }).catch((error: unknown) => {
    if (!isActgateError(error) || error.code !== 'too_large') throw error
    return runGit(['diff-tree', ...flags, ...trees], git)
  })
  return readChanges(output)
}

/** The patch that turns one commit into another, binary files included. Null stands for the empty tree. */
export async function patchBetween(git: GitOptions, from: string | null, to: string | null): Promise<Buffer> {
  const trees = [from ?? (await emptyTree(git)), to ?? (await emptyTree(git))]
  const flags = ['-r', '--patch', '--binary', '--no-renames', '--no-ext-diff', '--no-textconv', '--no-color']
  return runGit(['diff-tree', ...flags, '--end-of-options', ...trees, '--'], {
    ...git,
    maxOutputBytes: ALL_PATCHES_BYTES,
  })
}

/** Every path that the changes touch, with both sides of a rename. */
export function touchedPaths(files: readonly FileChange[]): string[] {
  return [...new Set(files.flatMap((file) => (file.oldPath ? [file.oldPath, file.path] : [file.path])))]
}

async function emptyTree(git: GitOptions): Promise<string> {
  return (await runGit(['hash-object', '-t', 'tree', '--stdin'], { ...git, input: '' })).toString().trim()
}

// The output is every raw record, then every numstat record, then every patch, each in the same order.
function readChanges(output: Buffer): FileChange[] {
  let position = 0
  const field = (): string => {
    const end = output.indexOf(0, position)
    const text = output.toString('utf8', position, end)
    position = end + 1
    return text
  }
  const section = (): Buffer => {
    const next = output.indexOf(SECTION_START, position)
    const start = position
    position = next < 0 ? output.length : next + 1
    return output.subarray(start, position)
  }

  const records: { file: FileChange; changesType: boolean }[] = []
  while (output[position] === ':'.charCodeAt(0)) {
    const [oldMode, newMode, oldBlob, newBlob, letter = ''] = field().slice(1).split(' ')
    const status = STATUSES[letter.charAt(0)] ?? 'modified'
    const file: FileChange = {
      oldPath: status === 'renamed' ? field() : null,
      path: field(),
      status,
      oldBlob: unlessZero(oldBlob),
      newBlob: unlessZero(newBlob),
      oldMode: unlessZero(oldMode),
      newMode: unlessZero(newMode),
      binary: false,
      additions: 0,
      deletions: 0,
      patch: null,
    }
    records.push({ file, changesType: letter === 'T' })
  }
  for (const { file } of records) {
    const [additions, deletions] = field().split('\t')
    file.binary = additions === '-'
    file.additions = Number(additions) || 0
    file.deletions = Number(deletions) || 0
    if (file.status === 'renamed') {
      field()
      field()
    }
  }
  position += 1
  for (const { file, changesType } of records) {
    // Git shows a file that becomes a link as a deletion and a creation.
    const patch = changesType ? Buffer.concat([section(), section()]) : section()
    const isShown = !file.binary && patch.length > 0 && patch.length <= SHOWN_PATCH_BYTES
    // Git looks for NUL only near the start of a file, and PostgreSQL stores none.
    file.patch = isShown ? patch.toString().replaceAll('\0', '\ufffd') : null
  }
  return records.map((record) => record.file)
}

function unlessZero(value: string | undefined): string | null {
  return value === undefined || /^0+$/.test(value) ? null : value
}
