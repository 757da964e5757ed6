import { z } from 'zod'
import { TOKEN_HASH } from '@/lib/domain/connection/sign-in'
import { VALIDATION_TEXT } from '@/lib/i18n/catalogs/validation'
import { identifier, line, text } from '../fields'
import { defineOperations } from '../operation'
import { projectSchema } from '../resources/project'
import { machineFlag } from './tokens'

const tokenHash = text.regex(TOKEN_HASH, VALIDATION_TEXT.en.rules.sha256)

export const connectionOperations = defineOperations({
  confirmConnection: {
    method: 'POST',
    path: '/connections',
    summary: 'Make the token that a waiting `actgate connect` holds an agent token of yours',
    permission: 'review',
    status: 201,
    input: z.object({
      token_hash: tokenHash,
      code: text.max(100).meta({ description: 'The code that the terminal shows' }),
      project: identifier,
      name: line(100).nullish(),
      machine: machineFlag.nullish(),
    }),
    output: z.object({ id: z.string(), name: z.string() }),
  },
  getConnection: {
    method: 'GET',
    path: '/connections/{token_hash}',
    summary: 'How far the sign-in of a waiting `actgate connect` has got',
    permission: 'read',
    input: z.object({ token_hash: tokenHash }),
    output: z.object({
      status: z
        .enum(['open', 'confirmed', 'connected'])
        .meta({ description: 'It is `connected` once the terminal has used its token' }),
    }),
  },
  connectProject: {
    method: 'POST',
    path: '/connections/projects',
    summary: "With a machine's token, get an agent token for another project. Its secret is shown this once",
    permission: 'report',
    status: 201,
    input: z.object({ project: identifier, name: line(100).nullish() }),
    output: z.object({ id: z.string(), name: z.string(), token: z.string(), project: projectSchema }),
  },
})
