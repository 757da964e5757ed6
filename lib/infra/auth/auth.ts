import { createHash } from 'node:crypto'
import type { BetterAuthOptions } from 'better-auth'
import { prismaAdapter } from 'better-auth/adapters/prisma'
import { betterAuth } from 'better-auth/minimal'
import { type Database, database, dialect } from '../database/client'
import { log } from '../log'
import { publicUrl } from '../settings'
import { sessionSecret } from './secret'

const SESSION_SECONDS = 30 * 24 * 60 * 60

type Auth = ReturnType<typeof createAuth>

const instances = new WeakMap<Database, Auth>()

/** None of better-auth's endpoints is served: our own actions and routes call the few that we use. */
export function auth(): Auth {
  const client = database()
  const instance = instances.get(client) ?? createAuth(client)
  instances.set(client, instance)
  return instance
}

// The return type is inferred because better-auth derives its API from these options.
function createAuth(client: Database) {
  return betterAuth({
    ...sessionOptions(client),
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: 1024 },
  })
}

/** What makes a session the same, whether a password or the identity provider started it. */
export function sessionOptions(client: Database) {
  const secret = sessionSecret()
  return {
    secret,
    baseURL: publicUrl(),
    database: prismaAdapter(client, { provider: dialect() }),
    user: { additionalFields: { removedAt: { type: 'date', required: false, input: false } } },
    // A page cannot renew a cookie while it renders, so a session has a fixed life.
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    databaseHooks: {
      session: {
        create: {
          before: async ({ userId }) =>
            (await client.user.count({ where: { id: userId, removedAt: null } })) === 1,
        },
      },
    },
    advanced: {
      // Cookies ignore ports, so two servers on one host need different names.
      cookiePrefix: `actgate-${createHash('sha256').update(secret).digest('hex').slice(0, 8)}`,
      // Decided for each sign-in, since one server may be reached by both HTTPS and localhost.
      useSecureCookies: false,
    },
    telemetry: { enabled: false },
    logger: {
      level: 'error',
      log: (_level, message, cause) => log.error({ err: withMessage(cause) }, message),
    },
  } satisfies BetterAuthOptions
}

/** A provider's refusal, such as `invalid_client`, arrives as a plain object. */
function withMessage(cause: unknown): unknown {
  const { error, error_description = '' } = Object(cause) as Record<string, unknown>
  return typeof error === 'string' ? `${error} ${error_description}`.trim() : cause
}
