import { useDraft } from '@/lib/client/use-draft'
import type { Anchor } from './anchor'

export interface Draft extends Anchor {
  id: string
  body: string
}

export interface Drafts {
  all: Draft[]
  /** Saving an empty body deletes the draft. */
  save: (draft: Draft) => void
  /** Leaves any that were edited while these were on their way. */
  forget: (sent: readonly Draft[]) => void
}

export function newDraft({ quote, prefix, suffix }: Anchor): Draft {
  return { id: `draft-${Date.now()}-${Math.random().toString(36).slice(2)}`, quote, prefix, suffix, body: '' }
}

/** Drafts belong to the run, so they outlast the revision that they were written on. */
export function useDrafts(runId: string): Drafts {
  const [all, setAll] = useDraft<Draft[]>(`comments:${runId}`, [])
  return {
    all,
    save(draft) {
      setAll((current) => {
        const index = current.findIndex(({ id }) => id === draft.id)
        return (index === -1 ? [...current, draft] : current.with(index, draft)).filter(
          ({ body }) => body !== '',
        )
      })
    },
    forget(sent) {
      setAll((current) =>
        current.filter((draft) => !sent.some(({ id, body }) => id === draft.id && body === draft.body)),
      )
    },
  }
}
