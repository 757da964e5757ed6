import { exceptionsInScope } from '@/lib/domain/paths/closed'
import type { Sentences } from './sentence'

export const RUN_SENTENCES = {
  mode_resolved: ({ mode_id, mode_defaulted, previous_mode_id, allows_diff }, t, tags) => {
    const atStart = mode_defaulted ? 'defaulted' : 'given'
    const how = previous_mode_id ? 'changed' : atStart
    return t.rich('mode_resolved', { ...tags, how, mode: mode_id, diffs: String(allows_diff) })
  },
  execution_start: ({ title }, t, tags) => t.rich('execution_start', { ...tags, title }),
  plan_submitted: (
    { revision, complete, missing, files, companions, amendment_reason, follow_up },
    t,
    tags,
  ) => {
    const asPlan = complete ? 'complete' : 'incomplete'
    return t.rich('plan_submitted', {
      ...tags,
      form: amendment_reason ? 'amendment' : follow_up ? 'follow_up' : asPlan,
      revision,
      reason: amendment_reason ?? follow_up ?? '',
      missing: missing.length,
      paths: files.length,
      companions: companions.length,
    })
  },
  act_approved: (
    { revision, via, files, except = [], note, request, follow_ups, other_approvers = [] },
    t,
    tags,
  ) =>
    via === 'follow_up' || via === 'standing_approval'
      ? t.rich(`act_by_${via}`, { ...tags, revision, paths: files.length, request: request ?? '' })
      : t.rich('act_approved', {
          ...tags,
          others: other_approvers.length,
          names: other_approvers.map(({ name }) => name).join(', '),
          revision,
          via,
          paths: files.length,
          closed: exceptionsInScope({ files, except }).join(', ') || 'none',
          followUps: String(follow_ups === true),
          note: note ?? '',
        }),
  approval_given: ({ revision, files, note }, t, tags) =>
    t.rich('approval_given', { ...tags, revision, paths: files.length, note: note ?? '' }),
  review_requested: ({ reviewer }, t, tags) =>
    t.rich('review_requested', { ...tags, reviewer: reviewer.name }),
  plan_edited: ({ revision, edit_of }, t, tags) =>
    t.rich('plan_edited', { ...tags, revision, earlier: edit_of }),
  stopped_after_act: ({ note }, t, tags) => t.rich('stopped_after_act', { ...tags, note: note ?? '' }),
  run_closed: (_details, t, tags) => t.rich('run_closed', { ...tags }),
  run_reopened: (_details, t, tags) => t.rich('run_reopened', { ...tags }),
  conversation_ended: (_details, t, tags) => t.rich('conversation_ended', { ...tags }),
  act_refused: ({ reason }, t, tags) => t.rich('act_refused', { ...tags, reason }),
  review_submitted: ({ revision, verdict, body, comments, answers = [] }, t, tags) =>
    t.rich('review_submitted', {
      ...tags,
      revision,
      verdict,
      body,
      comments: comments.length,
      answers: answers.length,
    }),
  returned_to_plan: ({ reason, note, matched }, t, tags) =>
    t.rich('returned_to_plan', { ...tags, reason, note: note ?? matched ?? '' }),
  message_received: ({ source, text }, t, tags) => t.rich('message_received', { ...tags, source, text }),
  reply_recorded: ({ excerpt }, t, tags) => t.rich('reply_recorded', { ...tags, text: excerpt }),
  task_added: ({ name }, t, tags) => t.rich('task_added', { ...tags, task: name }),
  task_updated: ({ name, status, note }, t, tags) =>
    t.rich('task_updated', { ...tags, task: name, status, note: note ?? '' }),
  result_reported: ({ status, summary }, t, tags) =>
    t.rich('result_reported', { ...tags, status, summary: summary ?? '' }),
  result_refused: ({ reason }, t, tags) => t.rich('result_refused', { ...tags, reason }),
  handoff_requested: ({ revision, feedback_from_execute: feedback }, t, tags) =>
    t.rich('handoff_requested', { ...tags, revision, reason: String(feedback.trigger_reason ?? '') }),
  title_changed: ({ title }, t, tags) => t.rich('title_changed', { ...tags, title }),
  run_swapped: ({ swapped_for: run }, t, tags) => t.rich('run_swapped', { ...tags, run }),
  handoff_dismissed: ({ reason }, t, tags) => t.rich('handoff_dismissed', { ...tags, reason }),
  text_erased: ({ events }, t, tags) =>
    t.rich('text_erased', {
      ...tags,
      count: events.length,
      events: events.map(({ seq }) => seq).join(', '),
    }),
  violation_reviewed: ({ count, last_seq, note }, t, tags) =>
    t.rich('violation_reviewed', { ...tags, count, seq: String(last_seq), note: note ?? '' }),
} satisfies Partial<Sentences>
