import type { RunEventDetails } from '@/lib/domain/tape/events'
import { ownToolOf } from '@/lib/domain/tool-calls/own-tools'
import type { Sentences } from './sentence'

function allowedBy({ request_id, rules, act_id }: RunEventDetails['command_allowed']): string {
  if (request_id) return 'person'
  if (act_id) return 'shipping'
  return rules.length > 0 ? 'rule' : 'nobody'
}

export const GATE_SENTENCES = {
  mode_diff_denied: (details, t, tags, { attempt }) =>
    t.rich('mode_diff_denied', { ...tags, attempt: attempt(details), mode: details.mode_id }),
  phase_diff_denied: (details, t, tags, { attempt }) =>
    t.rich('phase_diff_denied', { ...tags, attempt: attempt(details) }),
  scope_diff_denied: ({ operation, command, refused_paths: paths, code }, t, tags, { attempt }) =>
    t.rich('scope_diff_denied', { ...tags, attempt: attempt({ operation, command, paths }), rule: code }),
  diff_policy_scope: (details, t, tags, { attempt }) =>
    t.rich('diff_policy_scope', { ...tags, attempt: attempt(details) }),
  call_watched: (details, t, tags, { attempt }) =>
    t.rich('call_watched', { ...tags, attempt: attempt(details), enforced: details.enforced }),
  tool_read: (details, t, tags, { attempt }) => {
    const tool = ownToolOf(details.operation)
    if (tool) return t.rich('own_tool', { ...tags, tool })
    return t.rich('tool_read', {
      ...tags,
      attempt: attempt(details),
      own: String(details.own_files === true),
    })
  },
  command_allowed: (details, t, tags, { attempt }) =>
    t.rich('command_allowed', {
      ...tags,
      attempt: attempt(details),
      by: allowedBy(details),
    }),
  command_sandboxed: (details, t, tags, { attempt }) =>
    t.rich('command_sandboxed', { ...tags, attempt: attempt(details) }),
  approval_required: (details, t, tags, { attempt }) =>
    t.rich('approval_required', { ...tags, attempt: attempt(details) }),
  hook_refused: (details, t, tags, { attempt }) =>
    t.rich('hook_refused', { ...tags, attempt: attempt(details) }),
  request_made: ({ command, tool, reason, refused }, t, tags, { attempt }) =>
    t.rich('request_made', {
      ...tags,
      attempt: attempt({ command, operation: tool }),
      reason,
      refused: String(Boolean(refused)),
    }),
  request_answered: ({ command, tool, allow, note, rule }, t, tags, { attempt }) =>
    t.rich('request_answered', {
      ...tags,
      attempt: attempt({ command, operation: tool }),
      allow: rule ? 'rule' : allow,
      rule: rule?.pattern ?? '',
      note: note ?? '',
    }),
  command_blocked: (details, t, tags, { attempt }) =>
    t.rich('command_blocked', { ...tags, attempt: attempt(details) }),
  diff_applied: ({ commit, subject, files }, t, tags) =>
    t.rich('diff_applied', { ...tags, commit: commit.slice(0, 7), subject, count: files.length }),
  diff_rejected: ({ reason }, t, tags) => t.rich('diff_rejected', { ...tags, reason }),
} satisfies Partial<Sentences>
