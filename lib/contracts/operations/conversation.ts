import { z } from 'zod'
import { numberParameter, onRun, pageSize, requiredProse, text, wholeNumber } from '../fields'
import { defineOperations } from '../operation'
import { runSchema } from '../resources/run'
import { tapeEventSchema } from '../resources/tape'

const noticeFields = {
  run: runSchema,
  notice: z
    .string()
    .nullable()
    .meta({ description: "For the user and the agent, in the project's language" }),
  notice_code: z.string().nullable(),
}

export const conversationOperations = defineOperations({
  sendMessage: {
    method: 'POST',
    path: '/runs/{id}/messages',
    summary: "Pass on the user's words. From a person, the single word Act approves `revision`",
    permission: 'report',
    input: onRun.extend({ text: requiredProse, revision: wholeNumber.nullish() }),
    output: z.object(noticeFields),
  },
  checkReply: {
    method: 'POST',
    path: '/runs/{id}/responses',
    summary: "Record the agent's reply, and get it back repaired",
    permission: 'report',
    input: onRun.extend({ text }),
    output: z.object({
      text: z.string(),
      repairs: z.array(z.string()),
      send_back: z.string().nullable().meta({
        description: 'Under `enforce`, once a turn: what to tell the agent so that it answers again',
      }),
    }),
  },
  endTurn: {
    method: 'POST',
    path: '/runs/{id}/turn-ends',
    summary: "The agent's turn has ended. With every task finished, that counts as `completed`",
    permission: 'report',
    input: onRun,
    output: z.object(noticeFields),
  },
  endConversation: {
    method: 'POST',
    path: '/runs/{id}/conversation-ends',
    summary: 'The conversation has ended. Follow-ups end, and the run leaves the inbox unless a plan waits',
    permission: 'report',
    input: onRun,
    output: runSchema,
  },
  getConversation: {
    method: 'GET',
    path: '/runs/{id}/conversation',
    summary: 'The latest messages, reviews, Acts and replies, oldest first',
    permission: 'read',
    input: onRun.extend({ before: numberParameter.optional(), limit: pageSize(50, 200) }),
    output: z.object({
      entries: z.array(
        z.object({
          event: tapeEventSchema,
          reply: z.string().nullable().meta({ description: 'The whole text of a `reply_recorded`' }),
        }),
      ),
      next: z.number().nullable().meta({ description: 'Pass as `before` for earlier entries' }),
    }),
  },
})
