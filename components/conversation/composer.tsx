'use client'

import { useMutation } from '@tanstack/react-query'
import { useTranslations } from 'next-intl'
import { type FormEvent, type KeyboardEvent, type ReactElement, useState } from 'react'
import { useActButton } from '@/components/run/act-button'
import { useRevisionOnScreen } from '@/components/run/revision-on-screen'
import { useReadMark } from '@/components/run/use-read-mark'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Textarea } from '@/components/ui/field'
import { sendMessage } from '@/lib/client/actions'
import { useAction, useErrorMessage } from '@/lib/client/use-action'
import { useDraft } from '@/lib/client/use-draft'
import { isComposing } from '@/lib/client/use-shortcuts'
import type { Run } from '@/lib/contracts/resources/run'
import { isActWord } from '@/lib/domain/messages/act-word'
import { type ActObstacle, actObstacle, typedActNeedsNewRevision } from '@/lib/domain/phase/state'

function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  // A phone has no Shift, so there Enter starts a new line.
  if (
    event.key !== 'Enter' ||
    event.shiftKey ||
    isComposing(event.nativeEvent) ||
    matchMedia('(pointer: coarse)').matches
  )
    return
  event.preventDefault()
  event.currentTarget.form?.requestSubmit()
}

function obstacleToTypedAct(run: Run, revision: number): ActObstacle | 'new_requirement' | null {
  const state = {
    phase: run.phase,
    revision: run.plan?.revision ?? 0,
    revisionComplete: run.plan?.complete ?? false,
    handoffOpen: run.handoff_open,
    returnReason: run.return_reason,
    verdict: run.verdict,
  }
  const needsNewRevision = typedActNeedsNewRevision(state, run.last_act?.revision)
  return actObstacle(state, revision) ?? (needsNewRevision ? 'new_requirement' : null)
}

export function Composer({ run }: { run: Run }): ReactElement {
  const t = useTranslations('conversation.composer')
  const describe = useErrorMessage()
  const { revision } = useRevisionOnScreen()
  const isUnread = (useReadMark(run.id)[0]?.revision ?? 0) < revision
  const [text, setText] = useDraft(`message:${run.id}`, '')
  const actButton = useActButton()
  // Whatever was typed while the message was on its way stays.
  const forget = (sent: string): void =>
    setText((current) => (current.startsWith(sent) ? current.slice(sent.length) : current))
  // Counts how often the person has emptied the field. After that, the same text is a new message and not a retry.
  const [clearings, setClearings] = useState(0)
  const send = useAction(sendMessage, {
    keyScope: String(clearings),
    onSuccess: (_answer, sent) => forget(sent.text),
  })
  const press = useMutation({
    mutationFn: async (_typed: string) => actButton.current?.(),
    onSuccess: (_answer, typed) => forget(typed),
  })

  const obstacle = obstacleToTypedAct(run, revision)
  const approves = obstacle === null && isActWord(text)
  const pending = send.isPending || press.isPending
  const error = send.error ?? press.error

  function submit(event: FormEvent): void {
    event.preventDefault()
    if (pending || text.trim() === '') return
    send.reset()
    press.reset()
    if (approves && actButton.current) press.mutate(text)
    else send.mutate({ id: run.id, text, revision })
  }

  return (
    <form onSubmit={submit} className="space-y-2 border-t p-4">
      <Textarea
        aria-label={t('label')}
        placeholder={t('placeholder')}
        value={text}
        onChange={({ target }) => {
          setText(target.value)
          if (target.value === '') setClearings(clearings + 1)
        }}
        onKeyDown={sendOnEnter}
      />
      {error && (
        <Callout role="alert" tone="danger">
          {describe(error)}
        </Callout>
      )}
      {send.data?.notice && (
        <Callout role="status" className="whitespace-pre-line">
          {send.data.notice}
        </Callout>
      )}
      <div className="flex items-center justify-between gap-3">
        <p className="text-muted text-xs">
          {obstacle === null && t(isUnread ? 'unreadHint' : 'actHint', { revision })}
          {obstacle === 'wrong_phase' && t('actingHint')}
          {obstacle === 'stale_revision' && t('staleHint')}
        </p>
        <Button
          type="submit"
          variant={approves && !isUnread ? 'primary' : 'secondary'}
          disabled={text.trim() === ''}
          pending={pending}
        >
          {approves && !isUnread ? t('approve', { revision }) : t('send')}
        </Button>
      </div>
    </form>
  )
}
