import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { useOperation } from '@/lib/client/queries'
import type { Act } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'

/** What an Act grants besides its paths. */
export interface ActTerms {
  isKnown: boolean
  shipping: boolean
  /** Undefined where follow-ups are not on offer. */
  followUps: boolean | undefined
  setFollowUps: (isTicked: boolean) => void
}

export function useTerms(run: Run): ActTerms {
  const offered = useOperation('listRevisions', { id: run.id }).data
  const [ticked, setFollowUps] = useState<boolean>()
  const isOnOffer = offered?.follow_ups.allowed && run.allows_diff
  return {
    isKnown: offered !== undefined,
    shipping: offered?.shipping ?? false,
    followUps: isOnOffer ? (ticked ?? offered.follow_ups.preferred) : undefined,
    setFollowUps,
  }
}

export function Terms({
  terms,
  act,
  canChoose,
}: {
  terms: ActTerms
  act: Act | null
  canChoose: boolean
}): ReactElement {
  const t = useTranslations('plan.bar')
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 text-muted text-xs empty:hidden">
      {/* This keeps the line's place, so that the buttons do not move when the terms arrive. */}
      {!terms.isKnown && <div className="@xl:h-5 h-13" />}
      {(terms.shipping || act?.follow_ups) && (
        <p>
          {terms.shipping && t('shipping')} {act?.follow_ups && t('withFollowUps')}
        </p>
      )}
      {!act && canChoose && terms.followUps !== undefined && (
        <label
          title={t('followUpsHint')}
          className="@xl:ml-auto flex h-6 cursor-pointer items-center gap-2 text-ink"
        >
          <input
            type="checkbox"
            checked={terms.followUps}
            onChange={(event) => terms.setFollowUps(event.target.checked)}
            className="size-4 accent-accent-solid"
          />
          {t('followUps')}
        </label>
      )}
    </div>
  )
}
