import { z } from 'zod'
import {
  choice,
  emailAddress,
  line,
  onRun,
  pathList,
  person,
  prose,
  requiredProse,
  text,
  wholeNumber,
} from '../fields'
import { defineOperations } from '../operation'
import { reviewSchema } from '../resources/review'
import { runSchema } from '../resources/run'

const commentSchema = z.object({
  quote: prose.default(''),
  body: requiredProse,
  prefix: prose.max(500).optional(),
  suffix: prose.max(500).optional(),
})

const answers = z
  .array(z.object({ question: line(500), answer: requiredProse.max(2000) }))
  .max(100)
  .nullish()
  .meta({ description: "Answers to the revision's questions: one of the options, or your own words" })

export const reviewOperations = defineOperations({
  act: {
    method: 'POST',
    path: '/runs/{id}/act',
    summary: 'Approve the newest revision. The run enters Act once enough people have',
    permission: 'review',
    misnamedFields: {
      paths: 'files',
      exclude: 'except',
      excluded: 'except',
      excludes: 'except',
      exceptions: 'except',
    },
    input: onRun.extend({
      revision: wholeNumber,
      note: prose.nullish(),
      follow_ups: z
        .boolean()
        .nullish()
        .meta({ description: "Also cover the user's further requests, in the same paths" }),
      files: pathList.nullish().meta({
        description: "Granted in place of the revision's files and companions, or on resuming the last Act's",
      }),
      except: pathList.nullish().meta({
        description:
          "Paths that stay closed, also against removing or moving their folder. By default, the last Act's",
      }),
      answers,
      comments: z
        .array(commentSchema)
        .max(500)
        .nullish()
        .meta({ description: 'Sent as a review with the Act' }),
    }),
    output: runSchema,
  },
  review: {
    method: 'POST',
    path: '/runs/{id}/reviews',
    summary: 'Comment on a revision, or request changes, which ends any Act',
    permission: 'review',
    input: onRun.extend({
      revision: wholeNumber,
      verdict: choice(['comment', 'request_changes']),
      body: prose.default(''),
      answers,
      comments: z.array(commentSchema).max(500).nullish(),
    }),
    output: runSchema,
  },
  listReviewers: {
    method: 'GET',
    path: '/runs/{id}/reviewers',
    summary: 'List the members who can review this run',
    permission: 'audit',
    input: onRun,
    output: z.object({ reviewers: z.array(person) }),
  },
  requestReview: {
    method: 'POST',
    path: '/runs/{id}/review-requests',
    summary: "Ask a teammate to review. The run's owner and admins can",
    permission: 'review',
    input: onRun.extend({ reviewer: emailAddress }),
    output: runSchema,
  },
  listReviews: {
    method: 'GET',
    path: '/runs/{id}/reviews',
    summary: "List a run's latest 200 reviews with their comments, oldest first",
    permission: 'read',
    input: onRun,
    output: z.object({ reviews: z.array(reviewSchema) }),
  },
  revoke: {
    method: 'POST',
    path: '/runs/{id}/revoke',
    summary: 'Stop: end the Act, and the shipping and follow-ups after it',
    permission: 'review',
    input: onRun.extend({ reason: prose.nullish() }),
    output: runSchema,
  },
  closeRun: {
    method: 'POST',
    path: '/runs/{id}/close',
    summary: 'Stop the run and take it out of the inbox. A new plan or request opens it again',
    permission: 'review',
    input: onRun,
    output: runSchema,
  },
  reopenRun: {
    method: 'POST',
    path: '/runs/{id}/reopen',
    summary: 'Open a closed run again',
    permission: 'review',
    input: onRun,
    output: runSchema,
  },
  changeMode: {
    method: 'POST',
    path: '/runs/{id}/mode',
    summary: "Change a run's mode. This ends any Act",
    permission: 'review',
    input: onRun.extend({ mode_id: text.max(200) }),
    output: runSchema,
  },
  dismissHandoff: {
    method: 'POST',
    path: '/runs/{id}/dismissals',
    summary: 'Dismiss the open handoff, with a reason',
    permission: 'review',
    input: onRun.extend({ reason: requiredProse }),
    output: runSchema,
  },
})
