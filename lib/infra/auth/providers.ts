/** The values of `Account.providerId`. The first is fixed by better-auth. */
export const PASSWORD_PROVIDER = 'credential'
export const OIDC_PROVIDER = 'oidc'
