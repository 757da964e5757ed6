import { FolderCog, FolderPlus, KeyRound, Layers, SlidersHorizontal, UserPlus } from 'lucide-react'
import type { Sentences } from './sentence'

export const ADMINISTRATION_SENTENCES = {
  member_added: {
    icon: UserPlus,
    say: ({ email, role }, t, tags) => t.rich('member_added', { ...tags, email, role }),
  },
  project_added: {
    icon: FolderPlus,
    say: ({ name }, t, tags) => t.rich('project_added', { ...tags, project: name }),
  },
  project_changed: {
    icon: FolderCog,
    say: ({ name }, t, tags) => t.rich('project_changed', { ...tags, project: name }),
  },
  policy_changed: {
    icon: SlidersHorizontal,
    say: ({ project, version, changed }, t, tags) =>
      t.rich('policy_changed', { ...tags, project, version, changed: changed.join(', ') }),
  },
  mode_added: {
    icon: Layers,
    say: ({ mode_id }, t, tags) => t.rich('mode_added', { ...tags, mode: mode_id }),
  },
  token_changed: {
    icon: KeyRound,
    say: ({ name, terminal_act }, t, tags) =>
      t.rich(terminal_act ? 'token_may_act' : 'token_may_not_act', { ...tags, token: name }),
  },
  token_revoked: {
    icon: KeyRound,
    say: ({ name, owner }, t, tags) => t.rich('token_revoked', { ...tags, token: name, owner }),
  },
  token_created: {
    icon: KeyRound,
    say: ({ name, owner }, t, tags) => t.rich('token_created', { ...tags, token: name, owner }),
  },
} satisfies Partial<Sentences>
