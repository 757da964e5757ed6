import type { WebhookFacts } from '@/lib/domain/tape/events'
import { MEMBER_SENTENCES } from './members'
import type { Sentence, Sentences } from './sentence'

function aboutWebhook(key: Extract<keyof Sentences, `webhook_${string}`>): Sentence<WebhookFacts> {
  return ({ name, project }, t, tags) => t.rich(key, { ...tags, webhook: name, project })
}

export const ADMINISTRATION_SENTENCES = {
  ...MEMBER_SENTENCES,
  project_added: ({ name }, t, tags) => t.rich('project_added', { ...tags, project: name }),
  project_changed: ({ name }, t, tags) => t.rich('project_changed', { ...tags, project: name }),
  project_access_changed: ({ name, restricted, members }, t, tags) =>
    t.rich(restricted ? 'project_restricted' : 'project_opened', {
      ...tags,
      project: name,
      count: members.length,
      members: members.join(', '),
    }),
  project_archived: ({ name, archived }, t, tags) =>
    t.rich(archived ? 'project_archived' : 'project_restored', { ...tags, project: name }),
  policy_changed: ({ project, version, changed }, t, tags) =>
    t.rich(changed.length > 0 ? 'policy_changed' : 'policy_overrides_changed', {
      ...tags,
      project,
      version,
      changed: changed.join(', '),
    }),
  default_policy_changed: ({ version, changed }, t, tags) =>
    t.rich('default_policy_changed', { ...tags, version, changed: changed.join(', ') }),
  password_sign_in_changed: ({ enabled }, t, tags) =>
    t.rich('password_sign_in_changed', { ...tags, enabled: String(enabled) }),
  run_removed: ({ run_id, reason, seq }, t, tags) =>
    t.rich('run_removed', { ...tags, run: run_id, reason, count: seq }),
  webhook_added: aboutWebhook('webhook_added'),
  webhook_changed: aboutWebhook('webhook_changed'),
  webhook_removed: aboutWebhook('webhook_removed'),
  webhook_tested: aboutWebhook('webhook_tested'),
  webhook_retried: aboutWebhook('webhook_retried'),
  mode_added: ({ mode_id }, t, tags) => t.rich('mode_added', { ...tags, mode: mode_id }),
  token_changed: ({ name, terminal_act }, t, tags) =>
    t.rich(terminal_act ? 'token_may_act' : 'token_may_not_act', { ...tags, token: name }),
  token_revoked: ({ name, owner }, t, tags) => t.rich('token_revoked', { ...tags, token: name, owner }),
  token_created: ({ name, owner }, t, tags) => t.rich('token_created', { ...tags, token: name, owner }),
} satisfies Partial<Sentences>
