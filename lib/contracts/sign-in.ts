export type SignInProblem =
  | 'wrongCredentials'
  | 'tooManyAttempts'
  | 'invalidEmail'
  | 'invalidPassword'
  | 'invalidName'
  | 'linkSpent'
  | 'unavailable'

/** What a refused form shows again. The password is never sent back. */
export interface SignInState {
  problem?: SignInProblem
  email?: string
  name?: string
}

export type SignInAction = (previous: SignInState, form: FormData) => Promise<SignInState>
