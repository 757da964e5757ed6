import {
  Box,
  Eye,
  FileX,
  GitCommitHorizontal,
  Hand,
  Shield,
  ShieldCheck,
  ShieldX,
  SquareTerminal,
} from 'lucide-react'
import type { RunEventDetails } from '@/lib/domain/tape/events'
import { ownToolOf } from '@/lib/domain/tool-calls/own-tools'
import { attempt } from './parts'
import type { Sentences } from './sentence'

function allowedBy({ request_id, rules, act_id }: RunEventDetails['command_allowed']): string {
  if (request_id) return 'person'
  if (act_id) return 'shipping'
  return rules.length > 0 ? 'rule' : 'nobody'
}

export const GATE_SENTENCES = {
  mode_diff_denied: {
    icon: ShieldX,
    tone: 'danger',
    say: (details, t, tags) =>
      t.rich('mode_diff_denied', { ...tags, attempt: attempt(details), mode: details.mode_id }),
  },
  phase_diff_denied: {
    icon: Shield,
    say: (details, t, tags) => t.rich('phase_diff_denied', { ...tags, attempt: attempt(details) }),
  },
  scope_diff_denied: {
    icon: ShieldX,
    tone: 'danger',
    say: ({ operation, command, refused_paths: paths, code }, t, tags) =>
      t.rich('scope_diff_denied', { ...tags, attempt: attempt({ operation, command, paths }), rule: code }),
  },
  diff_policy_scope: {
    icon: ShieldCheck,
    say: (details, t, tags) => t.rich('diff_policy_scope', { ...tags, attempt: attempt(details) }),
  },
  tool_read: {
    icon: Eye,
    say: (details, t, tags) => {
      const tool = ownToolOf(details.operation)
      if (tool) return t.rich('own_tool', { ...tags, tool })
      return t.rich('tool_read', {
        ...tags,
        attempt: attempt(details),
        own: String(details.own_files === true),
      })
    },
  },
  command_allowed: {
    icon: SquareTerminal,
    say: (details, t, tags) =>
      t.rich('command_allowed', {
        ...tags,
        attempt: attempt(details),
        by: allowedBy(details),
      }),
  },
  command_sandboxed: {
    icon: Box,
    say: (details, t, tags) => t.rich('command_sandboxed', { ...tags, attempt: attempt(details) }),
  },
  approval_required: {
    icon: ShieldX,
    tone: 'danger',
    say: (details, t, tags) => t.rich('approval_required', { ...tags, attempt: attempt(details) }),
  },
  hook_refused: {
    icon: ShieldX,
    tone: 'warning',
    say: (details, t, tags) => t.rich('hook_refused', { ...tags, attempt: attempt(details) }),
  },
  request_made: {
    icon: Hand,
    tone: 'warning',
    say: ({ command, tool, reason, refused }, t, tags) =>
      t.rich('request_made', {
        ...tags,
        attempt: attempt({ command, operation: tool }),
        reason,
        refused: String(Boolean(refused)),
      }),
  },
  request_answered: {
    icon: Hand,
    tone: 'info',
    say: ({ command, tool, allow, note, rule }, t, tags) =>
      t.rich('request_answered', {
        ...tags,
        attempt: attempt({ command, operation: tool }),
        allow: rule ? 'rule' : allow,
        rule: rule?.pattern ?? '',
        note: note ?? '',
      }),
  },
  command_blocked: {
    icon: ShieldX,
    tone: 'danger',
    say: (details, t, tags) => t.rich('command_blocked', { ...tags, attempt: attempt(details) }),
  },
  diff_applied: {
    icon: GitCommitHorizontal,
    tone: 'accent',
    say: ({ commit, subject, files }, t, tags) =>
      t.rich('diff_applied', { ...tags, commit: commit.slice(0, 7), subject, count: files.length }),
  },
  diff_rejected: {
    icon: FileX,
    tone: 'warning',
    say: ({ reason }, t, tags) => t.rich('diff_rejected', { ...tags, reason }),
  },
} satisfies Partial<Sentences>
