import type { Difference } from '../content'
import { gitLines } from './run'
import { differences } from './trees'

const NEWEST_STASHES = 20

export function listStashes(root: string): Promise<string[]> {
  return gitLines(root, ['rev-list', '-g', `-n${NEWEST_STASHES}`, 'refs/stash', '--'])
}

/** The edits that a stash holds, untracked files included. */
export async function stashedEdits(root: string, stash: string): Promise<Map<string, Difference>> {
  const [base, , untracked] = await gitLines(root, ['rev-parse', `${stash}^@`])
  if (base === undefined) return new Map()
  const added = untracked === undefined ? [] : await differences(root, null, untracked)
  return new Map([...(await differences(root, base, stash)), ...added])
}
