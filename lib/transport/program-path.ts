import { basename } from 'node:path'
import { may } from '@/lib/domain/roles'
import { pageCaller } from './page'

const PROGRAM = 'actgate.cjs'
/** Safe between double quotes in every shell. */
const QUOTABLE = /^[\p{L}\p{N} /\\:._@+-]+$/u

/** How to name the program in a command, when it is not installed. Only an admin is told where it is. */
export async function programPathForPage(): Promise<string> {
  const { user } = await pageCaller()
  const path = process.argv[1] ?? ''
  if (!may(user.role, 'administer') || basename(path) !== PROGRAM || !QUOTABLE.test(path)) {
    return `path/to/actgate/bin/${PROGRAM}`
  }
  return /[ \\]/.test(path) ? `"${path}"` : path
}
