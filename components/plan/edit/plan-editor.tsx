'use client'

import { useTranslations } from 'next-intl'
import { type FormEvent, type ReactElement, useMemo } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field, Textarea } from '@/components/ui/field'
import { toast } from '@/components/ui/toast'
import { useAction } from '@/lib/client/use-action'
import type { Revision } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'
import { editPlan } from '@/lib/transport/actions/runs'
import { NewerRevision } from '../bar/status'
import { editedText, sectionsOf } from './sections'
import { usePlanEdits } from './use-plan-edits'

interface PlanEditorProps {
  run: Run
  revision: Revision
  onShow: (revision: number) => void
}

/** Saving shows the new revision with its paths, and the reviewer then presses Act on what they see. */
export default function PlanEditor({ run, revision, onShow }: PlanEditorProps): ReactElement {
  const t = useTranslations('plan')
  const [edits, setEdits] = usePlanEdits(run.id)
  const { texts = {}, before = {} } = edits ?? {}
  const sections = useMemo(() => sectionsOf(revision), [revision])
  const save = useAction(editPlan, {
    onSuccess(saved) {
      setEdits(null)
      onShow(saved.revision)
      toast.success(t('edit.saved', { revision: saved.revision }))
    },
  })
  const newest = run.plan?.revision ?? 0
  const isChanged = sections.some(({ name, text }) => (texts[name] ?? text) !== text)

  function submit(event: FormEvent): void {
    event.preventDefault()
    save.mutate({ id: run.id, revision: revision.revision, markdown: editedText(sections, texts) })
  }

  return (
    <form aria-label={t('edit.title')} onSubmit={submit} className="rounded-b-[inherit]">
      <div className="space-y-4 p-4 **:scroll-mb-32">
        {sections.map(({ name, text }) => (
          <Field
            key={name}
            label={name === 'start' ? t('edit.start') : t(`parts.names.${name}`)}
            description={(name === 'changes' || name === 'steps') && t(`edit.help.${name}`)}
          >
            {(before[name] ?? text) !== text && !save.isPending && (
              <Callout
                role="alert"
                tone="warning"
                title={t('edit.changedMeanwhile', { revision: revision.revision })}
              >
                <pre className="wrap-anywhere whitespace-pre-wrap text-xs">
                  <Revealed text={text} />
                </pre>
              </Callout>
            )}
            <Textarea
              readOnly={save.isPending}
              value={texts[name] ?? text}
              onChange={(event) =>
                setEdits({
                  texts: { ...texts, [name]: event.target.value },
                  before: { [name]: text, ...before },
                })
              }
              className="min-h-9 font-mono sm:text-[0.8125rem]"
            />
          </Field>
        ))}
      </div>
      <div className="sticky bottom-0 z-10 space-y-2 rounded-b-[inherit] border-t bg-surface px-4 py-3">
        {newest > revision.revision && !save.isPending && (
          <NewerRevision newest={newest} onRead={() => onShow(newest)} />
        )}
        {save.errorMessage && (
          <Callout role="alert" tone="danger" className="py-2">
            {save.errorMessage}
          </Callout>
        )}
        <div className="flex flex-wrap items-center justify-end gap-2">
          <p className="min-w-0 flex-1 basis-72 text-muted text-xs">
            {t(run.act ? 'edit.hintInAct' : 'edit.hint')}
          </p>
          <Button onClick={() => setEdits(null)}>{t('edit.discard')}</Button>
          <Button
            type="submit"
            variant="primary"
            disabled={!isChanged || newest > revision.revision}
            pending={save.isPending}
          >
            {t('edit.save')}
          </Button>
        </div>
      </div>
    </form>
  )
}
