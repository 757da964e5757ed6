import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Field, Input } from '@/components/ui/field'
import { toast } from '@/components/ui/toast'
import { useAction } from '@/lib/client/use-action'
import type { Result } from '@/lib/contracts/resources/error'

/** Fixed when the button is pressed, so that a live update cannot add to what is being confirmed. */
export interface PendingClaim {
  paths: string[]
  send(note: string, key: string): Promise<Result<unknown>>
}

const MOST_PATHS_SHOWN = 8

export function ClaimDialog({ claim, onClose }: { claim: PendingClaim; onClose: () => void }): ReactElement {
  const t = useTranslations('claims')
  const [note, setNote] = useState('')
  const count = claim.paths.length
  const action = useAction(claim.send, {
    onSuccess: () => {
      toast.success(t('done', { count }))
      onClose()
    },
  })
  return (
    <Dialog open onOpenChange={onClose} title={t('confirm', { count })} description={t('meaning')}>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          action.mutate(note)
        }}
      >
        <ul className="wrap-anywhere mb-4 space-y-1 rounded-md bg-subtle px-3 py-2 font-mono text-xs">
          {claim.paths.slice(0, MOST_PATHS_SHOWN).map((path) => (
            <li key={path}>
              <Revealed text={path} />
            </li>
          ))}
          {count > MOST_PATHS_SHOWN && (
            <li className="font-sans text-muted">{t('more', { count: count - MOST_PATHS_SHOWN })}</li>
          )}
        </ul>
        <Field label={t('note')}>
          <Input value={note} maxLength={10_000} onChange={(event) => setNote(event.target.value)} />
        </Field>
        {action.errorMessage && (
          <Callout role="alert" tone="danger" className="mt-3">
            {action.errorMessage}
          </Callout>
        )}
        <DialogActions>
          <Button type="submit" variant="primary" pending={action.isPending}>
            {t('claimAsMine')}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  )
}
