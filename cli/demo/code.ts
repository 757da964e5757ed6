// The sample shop that the scripted agent works on, and the edits that it makes.
import { createTwoFilesPatch } from 'diff'

const SIGN_IN = `import { findAccount, passwordMatches } from '../accounts.js'

export async function signIn(email, password) {
  const account = await findAccount(email)
  if (!account || !(await passwordMatches(account, password))) {
    return { ok: false, reason: 'wrong_password' }
  }
  return { ok: true, account }
}
`

const GUARDED_SIGN_IN = `import { findAccount, passwordMatches } from '../accounts.js'
import { clearFailures, isLocked, recordFailure } from './lockout.js'

export async function signIn(email, password) {
  if (await isLocked(email)) {
    return { ok: false, reason: 'locked' }
  }
  const account = await findAccount(email)
  if (!account || !(await passwordMatches(account, password))) {
    await recordFailure(email)
    return { ok: false, reason: 'wrong_password' }
  }
  await clearFailures(email)
  return { ok: true, account }
}
`

const MESSAGES = `export const messages = {
  wrong_password: 'That email and password do not match.',
}
`

function lockout(store: string): string {
  return `${store}

const MOST_FAILURES = 5
const LOCK_MS = 10 * 60 * 1000

export async function isLocked(email) {
  const entry = await failures.get(email)
  return entry?.count >= MOST_FAILURES && Date.now() - entry.at < LOCK_MS
}

export async function recordFailure(email) {
  const count = (await failures.get(email))?.count ?? 0
  await failures.set(email, { count: count + 1, at: Date.now() })
}

export async function clearFailures(email) {
  await failures.delete(email)
}
`
}

const IN_MEMORY = lockout('const failures = new Map()')
const IN_SHARED_STORE = lockout(
  "import { store } from '../store.js'\n\nconst failures = store.table('sign_in_failures')",
)

export const STARTING_FILES: Record<string, string> = {
  'README.md': '# Sample shop\n\nA scratch repository for the Actgate demo.\n',
  'deploy/app.yaml': 'service: shop\nreplicas: 3\n',
  'src/auth/sign-in.js': SIGN_IN,
  'src/messages.js': MESSAGES,
}

export interface Edit {
  path: string
  message: string
  patch: string
}

function edit(message: string, path: string, before: string | null, after: string): Edit {
  const oldName = before === null ? '/dev/null' : `a/${path}`
  return { path, message, patch: createTwoFilesPatch(oldName, `b/${path}`, before ?? '', after) }
}

export const EDITS = {
  counter: edit('Count failed sign-ins', 'src/auth/lockout.js', null, IN_MEMORY),
  guard: edit('Refuse a locked account', 'src/auth/sign-in.js', SIGN_IN, GUARDED_SIGN_IN),
  message: edit(
    'Tell people that their account is locked',
    'src/messages.js',
    MESSAGES,
    MESSAGES.replace('{\n', "{\n  locked: 'Too many attempts. Try again in ten minutes.',\n"),
  ),
  sharedCounter: edit('Share the count between replicas', 'src/auth/lockout.js', IN_MEMORY, IN_SHARED_STORE),
  followUp: edit(
    'Explain the lock',
    'src/auth/lockout.js',
    IN_SHARED_STORE,
    `// Five failed sign-ins lock an account for ten minutes.\n${IN_SHARED_STORE}`,
  ),
}
