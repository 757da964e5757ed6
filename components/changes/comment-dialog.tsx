'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Field, Select, Textarea } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { revealHidden } from '@/lib/domain/hidden-characters'
import { type DiffPlace, isAt, useCommentDrafts } from './comment-drafts'

interface CommentDialogProps {
  runId: string
  path: string
  places: readonly DiffPlace[]
  /** The index of the place that is chosen at first. */
  first: number
  onClose: () => void
}

const SAVED_AT_ONCE = { isPending: false, errorMessage: null }
const LONGEST_OPTION = 80

/** Writes a comment on one line. It stays a draft until the review is sent, and closing the dialog keeps it too. */
export function CommentDialog({ runId, path, places, first, onClose }: CommentDialogProps): ReactElement {
  const t = useTranslations('changes.comments')
  const [drafts, setDrafts] = useCommentDrafts(runId)
  const [index, setIndex] = useState(first)
  const draftAt = (at: number): (typeof drafts)[number] | undefined =>
    drafts.find(
      (draft) =>
        draft.path === path && places[at] && isAt(draft, places[at]) && draft.quote === places[at].quote,
    )
  const [edited] = useState(() => draftAt(first))
  const [body, setBody] = useState(edited?.body ?? '')

  function save(): void {
    const place = places[index]
    const others = drafts.filter((draft) => draft !== draftAt(first))
    if (place && body.trim())
      others.push({ path, line: place.line, side: place.side, quote: place.quote, body: body.trim() })
    setDrafts(others)
    onClose()
  }
  return (
    <FormDialog
      title={t('title')}
      description={<span className="wrap-anywhere font-mono text-xs">{revealHidden(path)}</span>}
      submitLabel={t(edited ? 'save' : 'add')}
      action={SAVED_AT_ONCE}
      onSubmit={save}
      onClose={save}
    >
      <Field label={t('comment')}>
        <Textarea
          autoFocus
          value={body}
          maxLength={10_000}
          onChange={(event) => setBody(event.target.value)}
        />
      </Field>
      <Field label={t('line')}>
        <Select
          className="font-mono text-xs"
          value={index}
          onChange={(event) => setIndex(Number(event.target.value))}
        >
          {places.map(({ side, line, sign, quote }, at) => (
            <option key={`${side} ${line}`} value={at}>
              {`${line} ${sign} ${revealHidden(quote.trim().slice(0, LONGEST_OPTION))}`}
            </option>
          ))}
        </Select>
      </Field>
    </FormDialog>
  )
}
