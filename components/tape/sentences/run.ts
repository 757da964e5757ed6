import {
  Archive,
  ArchiveRestore,
  Ban,
  Bot,
  CircleAlert,
  CircleCheck,
  CirclePlay,
  Eraser,
  FileText,
  Flag,
  History,
  ListChecks,
  ListPlus,
  LogOut,
  MessageSquare,
  MessageSquareText,
  Pencil,
  Reply,
  SlidersHorizontal,
  Undo2,
} from 'lucide-react'
import type { Sentences } from './sentence'

export const RUN_SENTENCES = {
  mode_resolved: {
    icon: SlidersHorizontal,
    say: ({ mode_id, mode_defaulted, previous_mode_id, allows_diff }, t, tags) => {
      const atStart = mode_defaulted ? 'defaulted' : 'given'
      const how = previous_mode_id ? 'changed' : atStart
      return t.rich('mode_resolved', { ...tags, how, mode: mode_id, diffs: String(allows_diff) })
    },
  },
  execution_start: {
    icon: Flag,
    say: ({ title }, t, tags) => t.rich('execution_start', { ...tags, title }),
  },
  plan_submitted: {
    icon: FileText,
    tone: 'info',
    say: ({ revision, complete, missing, files, companions, amendment_reason, follow_up }, t, tags) => {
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
  },
  act_approved: {
    icon: CirclePlay,
    tone: 'success',
    say: ({ revision, via, files, note, request, follow_ups }, t, tags) =>
      via === 'follow_up' || via === 'standing_approval'
        ? t.rich(`act_by_${via}`, { ...tags, revision, paths: files.length, request: request ?? '' })
        : t.rich('act_approved', {
            ...tags,
            revision,
            via,
            paths: files.length,
            followUps: String(follow_ups === true),
            note: note ?? '',
          }),
  },
  stopped_after_act: {
    icon: Ban,
    tone: 'info',
    say: ({ note }, t, tags) => t.rich('stopped_after_act', { ...tags, note: note ?? '' }),
  },
  run_closed: { icon: Archive, say: (_details, t, tags) => t.rich('run_closed', { ...tags }) },
  run_reopened: { icon: ArchiveRestore, say: (_details, t, tags) => t.rich('run_reopened', { ...tags }) },
  conversation_ended: { icon: LogOut, say: (_details, t, tags) => t.rich('conversation_ended', { ...tags }) },
  act_refused: {
    icon: Ban,
    tone: 'warning',
    say: ({ reason }, t, tags) => t.rich('act_refused', { ...tags, reason }),
  },
  review_submitted: {
    icon: MessageSquareText,
    tone: 'info',
    say: ({ revision, verdict, body, comments }, t, tags) =>
      t.rich('review_submitted', { ...tags, revision, verdict, body, comments: comments.length }),
  },
  returned_to_plan: {
    icon: Undo2,
    tone: 'info',
    say: ({ reason, note, matched }, t, tags) =>
      t.rich('returned_to_plan', { ...tags, reason, note: note ?? matched ?? '' }),
  },
  message_received: {
    icon: MessageSquare,
    say: ({ source, text }, t, tags) => t.rich('message_received', { ...tags, source, text }),
  },
  reply_recorded: {
    icon: Bot,
    say: ({ excerpt }, t, tags) => t.rich('reply_recorded', { ...tags, text: excerpt }),
  },
  task_added: {
    icon: ListPlus,
    say: ({ name }, t, tags) => t.rich('task_added', { ...tags, task: name }),
  },
  task_updated: {
    icon: ListChecks,
    say: ({ name, status, note }, t, tags) =>
      t.rich('task_updated', { ...tags, task: name, status, note: note ?? '' }),
  },
  result_reported: {
    icon: Flag,
    tone: 'accent',
    say: ({ status, summary }, t, tags) =>
      t.rich('result_reported', { ...tags, status, summary: summary ?? '' }),
  },
  result_refused: {
    icon: CircleAlert,
    tone: 'warning',
    say: ({ reason }, t, tags) => t.rich('result_refused', { ...tags, reason }),
  },
  handoff_requested: {
    icon: Reply,
    tone: 'special',
    say: ({ revision, feedback_from_execute: feedback }, t, tags) =>
      t.rich('handoff_requested', { ...tags, revision, reason: String(feedback.trigger_reason ?? '') }),
  },
  title_changed: {
    icon: Pencil,
    say: ({ title }, t, tags) => t.rich('title_changed', { ...tags, title }),
  },
  run_swapped: {
    icon: History,
    say: ({ swapped_for: run }, t, tags) => t.rich('run_swapped', { ...tags, run }),
  },
  handoff_dismissed: {
    icon: CircleCheck,
    tone: 'special',
    say: ({ reason }, t, tags) => t.rich('handoff_dismissed', { ...tags, reason }),
  },
  text_erased: {
    icon: Eraser,
    tone: 'warning',
    say: ({ events }, t, tags) =>
      t.rich('text_erased', {
        ...tags,
        count: events.length,
        events: events.map(({ seq }) => seq).join(', '),
      }),
  },
  violation_reviewed: {
    icon: CircleCheck,
    say: ({ count, last_seq, note }, t, tags) =>
      t.rich('violation_reviewed', { ...tags, count, seq: String(last_seq), note: note ?? '' }),
  },
} satisfies Partial<Sentences>
