'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { FormDialog } from '@/components/ui/form-dialog'
import { RelativeTime } from '@/components/ui/time'
import { toast } from '@/components/ui/toast'
import { Switch } from '@/components/ui/toggles'
import { revokeToken, updateToken } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'
import { useNow } from '@/lib/client/use-now'
import { useCan, useViewer } from '@/lib/client/viewer'
import type { TokenEntry } from '@/lib/contracts/operations/tokens'
import { expiryOf } from '@/lib/domain/token-expiry'

export function TokenRow({ token }: { token: TokenEntry }): ReactElement {
  const t = useTranslations('settings.tokens')
  const [isRevoking, setIsRevoking] = useState(false)
  const revoke = useAction(revokeToken, { onSuccess: () => setIsRevoking(false) })
  const isOwn = useViewer().id === token.owner.id
  const mayReview = useCan('review')
  const { last_used_at: lastUse, expires_at: expiresAt } = token
  const expiry = expiryOf(expiresAt, useNow(60_000))

  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">
      <div className="wrap-anywhere min-w-0 flex-1 basis-64">
        <p className="flex flex-wrap items-center gap-x-2 font-medium">
          {token.name}
          <Badge tone={token.project ? 'neutral' : 'accent'} className="max-w-full truncate">
            {token.project ? t('agentIn', { project: token.project.name }) : t('personal')}
          </Badge>
          {token.machine && <Badge tone="info">{t('machine')}</Badge>}
          {expiry === 'soon' && <Badge tone="warning">{t('expiresSoon')}</Badge>}
          {expiry === 'expired' && <Badge tone="danger">{t('expired')}</Badge>}
        </p>
        <p className="text-muted text-xs">
          {!isOwn && `${token.owner.email} · `}
          {token.modes && `${t('onlyModes', { modes: token.modes.join(', ') })} · `}
          {lastUse ? t.rich('lastUsed', { time: () => <RelativeTime value={lastUse} /> }) : t('neverUsed')}
          {expiresAt && expiry !== 'expired' && (
            <> · {t.rich('expires', { time: () => <RelativeTime value={expiresAt} /> })}</>
          )}
        </p>
      </div>
      {token.project && mayReview && (isOwn || token.terminal_act) && <TerminalAct token={token} />}
      <Button
        size="sm"
        aria-label={t('revokeNamed', { name: token.name })}
        onClick={() => setIsRevoking(true)}
      >
        {t('revoke')}
      </Button>
      {isRevoking && (
        <FormDialog
          title={t('revokeNamed', { name: token.name })}
          description={t(token.machine ? 'revokeMachineHelp' : 'revokeHelp')}
          submitLabel={t('revoke')}
          variant="danger"
          action={revoke}
          onSubmit={() => revoke.mutate({ id: token.id })}
          onClose={() => setIsRevoking(false)}
        />
      )}
    </li>
  )
}

function TerminalAct({ token: { id, terminal_act: isOn } }: { token: TokenEntry }): ReactElement {
  const t = useTranslations('settings.tokens.terminalAct')
  const [isWarning, setIsWarning] = useState(false)
  const turnOn = useAction(updateToken, { onSuccess: () => setIsWarning(false) })
  const turnOff = useAction(updateToken, { onError: (message) => toast.error(message) })

  return (
    <>
      <Switch
        label={t('label')}
        checked={isOn}
        onCheckedChange={(isChecked) =>
          isChecked ? setIsWarning(true) : turnOff.mutate({ id, terminal_act: false })
        }
      />
      {isWarning && (
        <FormDialog
          title={t('title')}
          description={t('description')}
          submitLabel={t('confirm')}
          variant="danger"
          action={turnOn}
          onSubmit={() => turnOn.mutate({ id, terminal_act: true })}
          onClose={() => setIsWarning(false)}
        >
          <Callout tone="warning">{t('warning')}</Callout>
        </FormDialog>
      )}
    </>
  )
}
