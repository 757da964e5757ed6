import { afterAll, expect, test } from 'vitest'
import { addMember, admin, emailOf, PASSWORD } from '../support/accounts'
import { createPostgresDatabase } from '../support/postgres'
import { startServer } from '../support/server'
import { postSignIn } from '../support/server-actions'

const postgres = process.env.ACTGATE_TEST_POSTGRES_URL ? await createPostgresDatabase() : null
afterAll(() => postgres?.drop())

test.skipIf(!postgres)('two instances slow a guesser between them, and lock nobody out', async () => {
  const one = await startServer({ databaseUrl: postgres.url })
  const other = await startServer({ databaseUrl: postgres.url, data: one.data })
  const email = emailOf('admin')
  await addMember(one, 'admin')
  const { cookie } = await postSignIn(one, email, PASSWORD)
  const sessionStatus = async () => (await fetch(`${other.url}/api/v1/me`, { headers: { cookie } })).status

  // Neither instance gets enough of these to refuse one by itself.
  const guesses = Array.from({ length: 24 }, (_, index) =>
    postSignIn(index % 2 ? one : other, email, 'a-guess'),
  )
  expect((await postSignIn(other, email, PASSWORD, { cookie })).cookie).toContain('session_token')
  const problems = (await Promise.all(guesses)).map(({ value }) => value.problem)
  expect(new Set(problems)).toEqual(new Set(['tooManyAttempts', 'wrongCredentials']))
  expect((await postSignIn(other, email, PASSWORD)).cookie).toContain('session_token')
  expect(await sessionStatus()).toBe(200)

  await admin(
    one,
    ['user', 'reset-password', email.toUpperCase(), '--password-stdin'],
    'another password\r\n',
  )
  expect(await sessionStatus()).toBe(401)
  expect((await postSignIn(other, email, 'another password')).cookie).toContain('session_token')
  await Promise.all([one.stop(), other.stop()])
})
