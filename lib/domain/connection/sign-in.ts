// The terminal makes its own token and shows only the hash, so the secret never travels in a sign-in.

export const TOKEN_HASH = /^[0-9a-f]{64}$/

/** No vowels, so that no code spells a word, and nothing that looks like a digit. */
const CODE_LETTERS = 'BCDFGHJKMNPQRSTVWXZ'
const CODE_LENGTH = 8

/** The code that a person copies from the terminal to the browser. It shows that they did not just follow someone else's link. */
export function confirmationCode(tokenHash: string): string {
  const letters = Array.from({ length: CODE_LENGTH }, (_unused, index) => {
    const number = Number.parseInt(tokenHash.slice(index * 8, index * 8 + 8), 16)
    return CODE_LETTERS.charAt(number % CODE_LETTERS.length)
  }).join('')
  return `${letters.slice(0, CODE_LENGTH / 2)}-${letters.slice(CODE_LENGTH / 2)}`
}

export function isConfirmationCode(typed: string, tokenHash: string): boolean {
  const lettersOf = (code: string): string =>
    code
      .normalize('NFKC')
      .toUpperCase()
      .replace(/[\s\p{Pd}]/gu, '')
  return lettersOf(typed) === lettersOf(confirmationCode(tokenHash))
}
