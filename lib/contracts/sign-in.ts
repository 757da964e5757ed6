export type SignInProblem =
  | 'wrongCredentials'
  | 'tooManyAttempts'
  | 'invalidEmail'
  | 'invalidPassword'
  | 'invalidName'
  | 'passwordsOff'
  | 'linkSpent'
  | 'unavailable'

/** Why single sign-on sent someone back, as `/sign-in?problem=` names it. */
export const SIGN_ON_PROBLEMS = [
  'notInvited',
  'emailNotVerified',
  'linkedToAnother',
  'declined',
  'interrupted',
  'providerFailed',
] as const

export interface SingleSignOn {
  name: string | null
  url: string
  /** Password sign-in is switched off. */
  isOnlyWay: boolean
}

/** What a refused form shows again. The password is never sent back. */
export interface SignInState {
  problem?: SignInProblem
  email?: string
  name?: string
}

export type SignInAction = (previous: SignInState, form: FormData) => Promise<SignInState>
