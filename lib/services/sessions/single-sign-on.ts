import type { SingleSignOn } from '@/lib/contracts/sign-in'
import { ActgateError } from '@/lib/domain/errors'
import { finishAuthorization, type Redirection, startAuthorization } from '@/lib/infra/auth/oidc'
import { type OidcSettings, oidcSettings } from '@/lib/infra/auth/oidc-settings'
import { publicUrl } from '@/lib/infra/settings'
import { admitIdentity } from '../members/admit'
import { getSignIn } from './password-sign-in'

/** What a page offers, or null when no provider is set up. */
export async function singleSignOnOffer(next: string): Promise<SingleSignOn | null> {
  const provider = oidcSettings()
  // At the public address, because the provider sends the browser back there and must find its cookie.
  const url = `${publicUrl()}/api/auth/oidc?${new URLSearchParams({ next })}`
  return provider && { name: provider.name, url, isOnlyWay: !(await getSignIn()).password }
}

export function startSingleSignOn(next: string): Promise<Redirection> {
  return startAuthorization(requireProvider(), next)
}

export function finishSingleSignOn(request: Request): Promise<Redirection> {
  const provider = requireProvider()
  return finishAuthorization(provider, request, (identity) => admitIdentity(identity, provider.admission))
}

function requireProvider(): OidcSettings {
  const provider = oidcSettings()
  if (!provider) throw new ActgateError('not_found', 'Single sign-on is not set up on this server.')
  return provider
}
