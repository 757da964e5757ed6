import { randomBytes } from 'node:crypto'

/** Lower-case hex, because a run's id becomes part of a branch name, also on case-blind file systems. */
export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(8).toString('hex')}`
}
