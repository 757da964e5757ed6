import { useDraft } from '@/lib/client/use-draft'
import type { VersionedPolicy } from '@/lib/contracts/resources/policy'
import { isList, mergedLines, type PolicyText, policyText } from './policy-text'

export type Setting = keyof PolicyText

interface Saved {
  edits: Partial<PolicyText>
  /** Each edited setting as it stood when the edit began. */
  before: Partial<PolicyText>
}

export interface PolicyDraft {
  stored: PolicyText
  edits: Partial<PolicyText>
  /** The edited settings that another admin has changed meanwhile. */
  conflicts: Setting[]
  edit: (setting: Setting, value: string | boolean) => void
  /** Keeps an edit over the other admin's change. A list keeps the lines of both. */
  keep: (setting: Setting) => void
  discard: (setting: Setting) => void
  clear: () => void
}

const EMPTY: Saved = { edits: {}, before: {} }

/** Unsaved edits to a policy, which outlast a reload and a visit to another page. */
export function usePolicyDraft(
  projectId: string | null,
  { policy, inherited }: VersionedPolicy,
): PolicyDraft {
  const [{ edits, before }, save] = useDraft(`policy:${projectId}`, EMPTY)
  const stored = policyText(policy, inherited)

  function set(setting: Setting, value: unknown, basis: unknown): void {
    const isEdit = value !== stored[setting]
    save({
      edits: { ...edits, [setting]: isEdit ? value : undefined },
      before: { ...before, [setting]: isEdit ? basis : undefined },
    })
  }

  return {
    stored,
    edits,
    conflicts: (Object.keys(edits) as Setting[]).filter(
      (setting) => before[setting] !== stored[setting] && edits[setting] !== stored[setting],
    ),
    edit: (setting, value) => set(setting, value, before[setting] ?? stored[setting]),
    keep(setting) {
      const kept = isList(setting)
        ? mergedLines(before[setting] ?? '', edits[setting] ?? '', stored[setting])
        : edits[setting]
      set(setting, kept, stored[setting])
    },
    discard: (setting) => set(setting, stored[setting], undefined),
    clear: () => save(EMPTY),
  }
}
