import { FolderPlus, KeyRound, UserPlus } from 'lucide-react'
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
  token_created: {
    icon: KeyRound,
    say: ({ name, owner }, t, tags) => t.rich('token_created', { ...tags, token: name, owner }),
  },
} satisfies Partial<Sentences>
