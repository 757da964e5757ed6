import { z } from 'zod'
import { booleanParameter, identifier, line, periodBound, text, timestamp } from '../fields'
import { defineOperations } from '../operation'

export const machineFlag = z
  .boolean()
  .meta({ description: "It signs a machine in, and so can get agent tokens for its owner's other projects" })

const tokenSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    owner: z.object({ id: z.string(), name: z.string(), email: z.string() }),
    project: z
      .object({ id: z.string(), name: z.string() })
      .nullable()
      .meta({ description: 'Null for a personal token' }),
    modes: z.array(z.string()).nullable(),
    terminal_act: z.boolean(),
    machine: machineFlag,
    created_at: timestamp,
    last_used_at: timestamp.nullable().meta({ description: 'To the minute' }),
    revoked_at: timestamp.nullable(),
    expires_at: timestamp.nullable(),
  })
  .meta({ id: 'Token' })
export type TokenEntry = z.infer<typeof tokenSchema>

const onToken = z.object({ id: identifier.meta({ description: "The token's id, not its secret" }) })

export const tokenOperations = defineOperations({
  listTokens: {
    method: 'GET',
    path: '/tokens',
    summary: "List your tokens, or as an admin everyone's, newest first",
    permission: 'audit',
    input: z.object({ revoked: booleanParameter.optional().meta({ description: 'Include revoked tokens' }) }),
    output: z.object({ tokens: z.array(tokenSchema) }),
  },
  createToken: {
    method: 'POST',
    path: '/tokens',
    summary: 'Make a token of your own. Its secret is shown this once',
    permission: 'review',
    status: 201,
    input: z.strictObject({
      name: line(100).nullish(),
      project: identifier.nullish().meta({ description: 'Makes it an agent token for this project' }),
      modes: z
        .array(text.max(200))
        .max(100)
        .nullish()
        .meta({ description: 'Limits an agent token to these modes' }),
      machine: machineFlag.nullish(),
      expires_at: periodBound('to')
        .nullable()
        .meta({ description: 'A date, to whose end it works, or a time' }),
    }),
    output: z.object({ id: z.string(), name: z.string(), token: z.string() }),
  },
  updateToken: {
    method: 'PATCH',
    path: '/tokens/{id}',
    summary: 'Switch `terminal_act`. Only its owner, signed in with a browser, can turn it on',
    permission: 'review',
    input: onToken.extend({ terminal_act: z.boolean() }),
    output: tokenSchema,
  },
  revokeToken: {
    method: 'DELETE',
    path: '/tokens/{id}',
    summary: "Revoke a token of yours, or as an admin anyone's",
    permission: 'audit',
    input: onToken,
    output: tokenSchema,
  },
})
