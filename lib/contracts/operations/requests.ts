import { z } from 'zod'
import { LIMITS } from '@/lib/domain/limits'
import { ALLOWANCES } from '@/lib/domain/requests'
import { choice, identifier, omittable, onRun, prose, requiredProse, text } from '../fields'
import { defineOperations } from '../operation'
import { ruleSchema } from '../resources/policy'
import { commandRequestSchema } from '../resources/request'

export const requestOperations = defineOperations({
  createRequest: {
    method: 'POST',
    path: '/runs/{id}/requests',
    summary: 'Ask a person to allow one command or one tool',
    permission: 'report',
    status: 201,
    input: onRun.extend({
      command: omittable(text.trim().min(1).max(LIMITS.requestCharacters)).meta({
        description: 'The whole shell command, exactly as it will be run',
      }),
      tool: omittable(text.trim().min(1).max(200)).meta({
        description: "In place of a command: a tool's full name, such as mcp__linear__get_issue",
      }),
      reason: requiredProse.max(2000).meta({ description: 'Why it is needed, for the person who decides' }),
      cwd: omittable(text.max(4096)).meta({
        description:
          "The command's folder, relative to the repository's root. Default: where it was last refused, or the root",
      }),
    }),
    output: commandRequestSchema.extend({
      refusal: z
        .object({ code: z.string(), reason: z.string() })
        .nullable()
        .meta({ description: 'With the status `refused`: why no answer could make the call pass' }),
    }),
  },
  answerRequest: {
    method: 'POST',
    path: '/runs/{id}/requests/{request}/answer',
    summary: 'Allow a request once or for the rest of the run, or deny it',
    permission: 'review',
    input: onRun.extend({
      request: identifier.meta({ description: "The request's id" }),
      allow: choice(ALLOWANCES),
      note: omittable(prose.max(2000)).meta({ description: 'For the agent' }),
      rule: omittable(ruleSchema.shape.pattern).meta({
        description: 'For an admin: also save this pattern as an `always` rule of the project',
      }),
    }),
    output: commandRequestSchema,
  },
})
