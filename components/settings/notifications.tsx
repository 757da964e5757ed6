'use client'

import { useMutation, useQuery } from '@tanstack/react-query'
import { useLocale, useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { ActionError } from '@/components/ui/action-error'
import { Section } from '@/components/ui/layout'
import { Switch } from '@/components/ui/toggles'
import { subscribe, unsubscribe } from '@/lib/client/actions'
import { currentSubscription, isSubscribed, newSubscription, supportsPush } from '@/lib/client/push'
import { useOperation } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'
import { useHydrated } from '@/lib/client/use-hydrated'

export function Notifications(): ReactElement {
  const t = useTranslations('settings.notifications')
  const language = useLocale()
  const isHydrated = useHydrated()
  const isSupported = isHydrated && supportsPush()
  const known = useOperation('getNotifications', {}).data
  const isOn = useQuery({
    queryKey: ['push', known?.subscriptions],
    queryFn: () => isSubscribed(known?.subscriptions ?? []),
    enabled: isSupported && known !== undefined,
  }).data
  const [add, remove] = [useAction(subscribe), useAction(unsubscribe)]
  const change = useMutation({
    async mutationFn(turnsOn: boolean): Promise<'denied' | null> {
      add.reset()
      remove.reset()
      if (!turnsOn) {
        const subscription = await currentSubscription()
        if (subscription) await remove.mutateAsync({ endpoint: subscription.endpoint })
        await subscription?.unsubscribe()
        return null
      }
      const subscription = await newSubscription(known?.public_key ?? '')
      if (!subscription) return 'denied'
      const { endpoint = '', keys: { p256dh = '', auth = '' } = {} } = subscription
      await add.mutateAsync({ endpoint, keys: { p256dh, auth }, language })
      return null
    },
  })
  const ownProblem = change.data ? t(change.data) : change.error && t('failed')

  return (
    <Section title={t('title')} description={t('description')}>
      <div className="space-y-3 p-4">
        <Switch
          label={t('label')}
          description={t(isHydrated && !isSupported ? 'unsupported' : 'help')}
          checked={isOn ?? false}
          disabled={isOn === undefined || change.isPending}
          onCheckedChange={(turnsOn) => change.mutate(turnsOn)}
        />
        <ActionError action={{ errorMessage: add.errorMessage ?? remove.errorMessage ?? ownProblem }} />
      </div>
    </Section>
  )
}
